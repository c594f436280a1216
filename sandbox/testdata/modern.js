// An opponent model in the JavaScript that people write today.
class Tally {
  #counts = new Map();
  static of(moves) {
    return moves.reduce((tally, { action }) => tally.add(action), new Tally());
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

function* movesOf(seat, hands) {
  for (const { actions } of hands) yield* actions.filter((move) => move.seat === seat);
}

const depth = (n) => (n === 0 ? 0 : 1 + [n - 1].map(depth)[0]);
print(`depth ${depth(600)}`);

// biome-ignore lint/correctness/noUnusedVariables: the arena calls it
const onTurn = ({ cards, call, check, fold }, enemy, { board, pastHands, pot, toCall }) => {
  const { aggression } = Tally.of([...movesOf(enemy.seat, pastHands.slice(-3))]);
  const tilted = pastHands.at(-1)?.net[enemy.seat] < 0;
  if (toCall === 0) check();
  else if (poker.equity(cards, board, 100) + aggression / (tilted ? 4 : 8) > toCall / (pot + toCall)) call();
  else fold();
};
