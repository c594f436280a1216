// Extracts the cards that the server's messages display.
import type { GameEvent } from "../net/messages";
import { type BoardRole, isSameJson, type ShownCard } from "./hand-record";

/** An honest hand has at most 33 entries, so a full list already contains one that fails. */
const MAX_SHOWN_CARDS = 64;

export const listHoleCards = (seatId: number, cards: string[]): ShownCard[] =>
  cards.map((card) => ({ role: "hole", seatId, card }));

export const listBoardCards = (role: BoardRole, cards: string[], firstPosition = 0): ShownCard[] =>
  cards.map((card, index) => ({ role, position: firstPosition + index, card }));

/** `sharedCount` is the length of the board when betting ended. If it is unknown, the boards' common prefix is used. */
function listBothBoards([first = [], second = []]: string[][], sharedCount?: number): ShownCard[] {
  const splitIndex =
    sharedCount ??
    Math.max(
      0,
      second.findIndex((card, index) => card !== first[index]),
    );
  return mergeCards(listBoardCards("board", first), [
    ...listBoardCards("board", second.slice(0, splitIndex)),
    ...listBoardCards("secondBoard", second.slice(splitIndex), splitIndex),
  ]);
}

export function listEventCards(event: GameEvent, sharedCount?: number): ShownCard[] {
  switch (event.eventType) {
    case "streetAdvanced":
      return listBoardCards("board", event.payload.community);
    case "showdown":
      return event.payload.reveals.flatMap(({ seatId, cards }) => listHoleCards(seatId, cards));
    case "cardsShown":
      return listHoleCards(event.payload.seatId, event.payload.cards);
    case "settlement":
      return listBothBoards(event.payload.boards ?? [], sharedCount);
    default:
      return [];
  }
}

/** Appends the entries of `added` that `known` lacks. A duplicate within `added` is kept, so that the check fails. */
export const mergeCards = (known: ShownCard[], added: ShownCard[]): ShownCard[] =>
  [...known, ...added.filter((shown) => !known.some((other) => isSameJson(other, shown)))].slice(
    0,
    MAX_SHOWN_CARDS,
  );
