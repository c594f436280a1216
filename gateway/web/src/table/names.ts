import { t } from "./strings";
import type { TableView } from "./view";

export const formatSeatNumber = (id: number): string => t("seatNumber", { number: id + 1 });

export const getSeatName = (view: TableView, id: number): string =>
  view.seats.find((seat) => seat.id === id)?.name ?? formatSeatNumber(id);

/** Returns "Main pot" or "Side pot N" for `index`, or "Pot" if `count` is 1. */
export function formatPotName(index: number, count: number): string {
  if (count === 1) return t("pot");
  return index === 0 ? t("mainPot") : t("sidePot", { number: index });
}

/** Returns "Board 1" or "Board 2", for a hand that is run twice. */
export const formatBoardName = (boardIndex: number): string => t("boardNumber", { number: boardIndex + 1 });
