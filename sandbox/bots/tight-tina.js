// A rock. Her leak: she gives up every pot in which she holds nothing strong,
// so small bets win often, and her own bets can be believed.

// biome-ignore lint/correctness/noUnusedVariables: the arena calls it
function onTurn(me, enemy, game) {
  const equity = poker.equity(me.cards, game.board, 300);
  const [playable, strong, nuts] = game.street === "preflop" ? [0.54, 0.62, 0.76] : [0.7, 0.78, 0.93];
  const cheap = game.toCall <= Math.max(3 * game.bigBlind, game.pot / 3);
  const unraised = game.toCall === 0 || game.currentBet === game.bigBlind;

  if (equity >= nuts || (equity >= strong && unraised)) {
    if (equity >= nuts && game.street === "river") me.speak("I only play the good ones.");
    if (game.toCall < me.stack && !enemy.allIn) {
      const to = game.currentBet + 0.7 * (game.pot + game.toCall);
      return me.raise(Math.min(Math.max(to, game.minRaiseTo), game.maxRaiseTo));
    }
  }
  if (game.toCall === 0) return me.check();
  if (equity >= (strong + nuts) / 2 || (equity >= playable && cheap)) return me.call();
  me.fold();
}
