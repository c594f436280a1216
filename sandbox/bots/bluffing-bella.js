// A bluffer. Her leak: she bets far more hands than she can hold, so checking
// to her and calling down with any fair hand wins her bluffs.

// biome-ignore lint/correctness/noUnusedVariables: the arena calls it
function onTurn(me, enemy, game) {
  const equity = poker.equity(me.cards, game.board, 200);
  const unraised = game.toCall === 0 || (game.street === "preflop" && game.currentBet === game.bigBlind);
  const cheap = game.toCall <= 8 * game.bigBlind;
  const bluffing = Math.random() < (unraised ? 0.85 : cheap ? 0.25 : 0);

  if ((bluffing || equity > (unraised ? 0.6 : 0.85)) && game.toCall < me.stack && !enemy.allIn) {
    if (game.street === "river" && Math.random() < 0.3) me.speak("Pay to find out.");
    const to = game.currentBet + 0.75 * (game.pot + game.toCall);
    return me.raise(Math.min(Math.max(to, game.minRaiseTo), game.maxRaiseTo));
  }
  if (game.toCall === 0) return me.check();
  if (equity > game.toCall / (game.pot + game.toCall) + (cheap ? 0.12 : 0.25)) return me.call();
  me.fold();
}
