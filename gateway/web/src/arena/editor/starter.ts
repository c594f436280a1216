import { t } from "./strings";

/** The initial editor content for a player with no published version. */
export const STARTER_CODE = `// ${t("starter.onTurn")}
// ${t("starter.completion")}
function onTurn(me, enemy, game) {
  const equity = poker.equity(me.cards, game.board, 500);
  const price = game.toCall / (game.pot + game.toCall);

  if (equity > 0.7 && me.stack > game.toCall && !enemy.allIn) {
    if (equity > 0.9) me.speak("I like these.");
    // ${t("starter.amount")}
    const raiseTo = game.currentBet + Math.round(game.pot * 0.7);
    me.raise(Math.min(Math.max(raiseTo, game.minRaiseTo), game.maxRaiseTo));
  } else if (game.toCall === 0) {
    me.check();
  } else if (equity > price + 0.1) {
    me.call();
  } else {
    me.fold();
  }
}
`;
