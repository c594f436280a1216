import { t } from "./strings";

const MOVE = /^(you|opponent) (fold|check|call|bet|raise)(?: ([\d.]+))?( all-in)?$/;
const OMITTED_MOVES = /^\((\d+) more\)$/;

/** Translates a line of a worst hand's `actions`, such as "flop: opponent check, you bet 4". */
export function translateActions(line: string): string {
  const [street = "", moves = ""] = line.split(": ");
  return t("streetActions", {
    street: t.find(`subset.${street}`) ?? street,
    moves: moves.split(", ").map(translateMove).join(t("moveSeparator")),
  });
}

function translateMove(text: string): string {
  const omittedCount = OMITTED_MOVES.exec(text)?.[1];
  if (omittedCount) return t("omittedMoves", { count: Number(omittedCount) });
  const [, player, action, amount = "0", allIn] = MOVE.exec(text) ?? [];
  if (!player || !action) return text;
  const move = t(`move.${player as "you" | "opponent"}`, { action, amount: Number(amount) });
  return allIn ? t("allIn", { move }) : move;
}
