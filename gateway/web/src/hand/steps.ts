// The protocol-independent representation of a hand, used by the live table, the replayer and the log.

export type Step =
  AnteStep | PostStep | DeadPositionStep | ActionStep | BoardStep | RevealStep | AwardStep | ShowStep;

export interface SeatAmount {
  seat: number;
  amount: number;
}

/** Each seat's share of the pot, from 0 to 1, given the cards that are visible after the step. */
export type Equities = { seat: number; equity: number }[];

/** Antes go directly into the pot, and are not part of a seat's bet. */
export interface AnteStep {
  kind: "ante";
  antes: SeatAmount[];
  isBombPot?: boolean;
}

export interface PostStep {
  kind: "post";
  seat: number;
  /** "entry" is the live big blind that a newcomer, or a player who missed the big blind, posts out of position. */
  blind: "small" | "big" | "entry" | "straddle";
  /** The seat's total bet on this street after the step. */
  to: number;
}

/** The small blind or the button falls on a seat that is not dealt in. */
export interface DeadPositionStep {
  kind: "dead";
  position: "smallBlind" | "button";
}

export interface ActionStep {
  kind: "action";
  seat: number;
  /** "bet" and "raise" are interchangeable: `resolveActionName` selects the displayed one. */
  action: "fold" | "check" | "call" | "bet" | "raise";
  /** The seat's total bet on this street after the step. */
  to: number;
  allIn?: boolean;
  /** The reason for an automatic action, such as "out of time". */
  auto?: string;
  speech?: string;
}

export interface BoardStep {
  kind: "board";
  /** All community cards, including those of earlier streets. */
  cards: string[];
  /** 1 for the second board, whose first step has only the cards that were dealt before the all-in. */
  boardIndex?: number;
  /** The main pot and the side pots, if they are known. */
  pots?: number[];
  equities?: Equities;
}

export interface RevealStep {
  kind: "reveal";
  hands: { seat: number; cards: string[] }[];
  pots?: number[];
  equities?: Equities;
  isRunTwice?: boolean;
}

/** A player shows one or both hole cards after the hand. */
export interface ShowStep {
  kind: "show";
  seat: number;
  cards: string[];
}

export interface AwardStep {
  kind: "award";
  /** The main pot first, without any bet that went uncalled. */
  pots: { amount: number; winners: SeatAmount[] }[];
  /** Set if the hand is run twice. Each board has its own step, whose `pots` are halves. */
  boardIndex?: number;
  /** The hands that reached the showdown. */
  shown?: { seat: number; bestFive?: string[] }[];
}
