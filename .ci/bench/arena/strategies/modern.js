// An opponent model with classes, Map, generators and spread.
class ActionCounts {
  #counts = new Map();
  static of(moves) {
    return moves.reduce((counts, { action }) => counts.add(action), new ActionCounts());
  }
  add(key) {
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    return this;
  }
  get aggression() {
    const { bet = 0, raise = 0, ...passive } = Object.fromEntries(this.#counts);
    return (bet + raise) / (1 + bet + raise + Object.values(passive).reduce((a, b) => a + b, 0));
  }
}

function* iterateMoves(seat, hands) {
  for (const { actions } of hands) yield* actions.filter((move) => move.seat === seat);
}

const onTurn = ({ call, check, fold }, enemy, { pastHands, pot, toCall }) => {
  const { aggression } = ActionCounts.of([...iterateMoves(enemy.seat, pastHands.slice(-3))]);
  const isTilted = pastHands.at(-1)?.net[enemy.seat] < 0;
  if (toCall === 0) check();
  else if (Math.random() + aggression / (isTilted ? 4 : 8) > toCall / (pot + toCall)) call();
  else fold();
};
