// Adds the RegExp properties that would otherwise read as undefined, and corrects source.
() => {
  const defineGetter = (holder, name, get) =>
    Object.defineProperty(holder, name, { get, configurable: true });
  const legacyNames =
    "input lastMatch lastParen leftContext rightContext $_ $& $+ $` $' $1 $2 $3 $4 $5 $6 $7 $8 $9";
  for (const name of legacyNames.split(" ")) {
    defineGetter(RegExp, name, () => {
      throw new TypeError(`RegExp.${name} is not supported: use the result of exec or match`);
    });
  }
  const getSource = Object.getOwnPropertyDescriptor(RegExp.prototype, "source").get;
  defineGetter(RegExp.prototype, "source", function () {
    return getSource.call(this).replaceAll("\\u002f", "\\/");
  });
  // goja rejects the flags d and v.
  defineGetter(RegExp.prototype, "hasIndices", () => false);
  defineGetter(RegExp.prototype, "unicodeSets", () => false);
};
