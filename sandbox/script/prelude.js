// Runs before each strategy. Its value is the array of functions that the host calls.
((text, stringify) => {
  const openCollections = (_key, item) => {
    if (item instanceof Map) return Object.fromEntries(item);
    return item instanceof Set ? [...item] : item;
  };
  return [
    (me, enemy, game) => onTurn(me, enemy, game),
    () => typeof onTurn === "function",
    (value) => text(value),
    (value) => stringify(value, openCollections),
  ];
})(String, JSON.stringify);
