// A calling station. His leak: he calls without looking at the price, so large
// bets with good hands get paid, and bluffs are thrown away.

// biome-ignore lint/correctness/noUnusedVariables: the arena calls it
function onTurn(me, _enemy, game) {
  const equity = poker.equity(me.cards, game.board, 200);
  if (game.toCall === 0) {
    return equity > 0.9
      ? me.bet(Math.max(game.minRaiseTo, Math.min(game.pot / 2, game.maxRaiseTo)))
      : me.check();
  }
  if (equity < (game.street === "river" ? 0.25 : 0.2)) return me.fold();
  if (game.toCall > 10 * game.bigBlind) me.speak("I have to see it.");
  me.call();
}
