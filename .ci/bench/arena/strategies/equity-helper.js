// The decisions of montecarlo.js, with the same number of samples from poker.equity. It runs only on Felt.
function onTurn(me, _enemy, game) {
  const equity = poker.equity(me.cards, game.board, 200);
  if (equity > 0.65 && game.currentBet <= game.bigBlind) {
    me.raise(game.currentBet + Math.floor((game.pot + game.toCall) / 2));
  } else if (game.toCall === 0) {
    me.check();
  } else if (equity > game.toCall / (game.pot + game.toCall) + 0.1) {
    me.call();
  } else {
    me.fold();
  }
}
