// The table's protocol-independent view model. Rooms, the arena and the lab convert their messages to it.

/** A card as "As" or "Td", or null for one that is face down. */
export type CardView = string | null;

export interface SeatView {
  /** Seats are drawn clockwise in the order of their ids. */
  id: number;
  name: string;
  stack: number;
  isBot?: boolean;
  /** Empty or absent for a seat that holds no cards. */
  cards?: CardView[];
  /** The seat's total bet on this street. */
  bet?: number;
  /** Folded, sitting out or away. */
  dimmed?: boolean;
  /** A short label below the name plate: the last action, the hand name, or the reason why the seat is idle. */
  tag?: Tag;
  speech?: string;
  /** The seat's share of the pot, from 0 to 1, during a run-out. It is displayed instead of `tag`. */
  equity?: number;
  /** The cards that all players have seen, at the showdown or after the hand. */
  shownCards?: string[];
}

export interface Tag {
  text: string;
  tone?: "strong" | "good" | "warn";
}

export interface PotView {
  amount: number;
  /** If the hand is run twice, the index of the board that decided this half of a pot. */
  boardIndex?: number;
  /** Set after settlement. */
  winners?: { seat: number; amount: number }[];
}

export interface ClockView {
  /** In local Unix milliseconds. */
  endsAt: number;
  totalMs: number;
  /** Whether the regular turn time has expired, so that `endsAt` is the end of the actor's time bank. */
  isTimeBank?: boolean;
  /** The actor's time bank at the start of the turn. */
  timeBankMs?: number;
}

export interface TableView {
  /** Unique to each hand. A change remounts the cards, which restarts the deal animation. */
  handKey: string;
  seats: SeatView[];
  /** The IDs of the vacant seats to render. */
  vacantSeats?: number[];
  /** The seat drawn at the bottom, with larger cards; by default the first. */
  heroSeat?: number;
  /** A dead button's id may be missing from `seats`. */
  buttonSeat?: number;
  actorSeat?: number;
  /** The actor's turn timer. */
  clock?: ClockView;
  board: string[];
  /** Set if the hand is run twice. It includes the cards that were dealt before the all-in. */
  secondBoard?: string[];
  /** The cards that would have completed `board`, after a rabbit hunt. */
  rabbitCards?: string[];
  isBombPot?: boolean;
  /** The total committed during the hand, including this street's bets. */
  pot: number;
  /** The main pot, then the side pots. A single pot is rendered only if it has winners. */
  pots?: PotView[];
  /** The winning cards. If it is not empty, all other cards are dimmed. */
  highlight?: string[];
  /** The winning cards of each paid board. Two boards use these instead of `highlight`. */
  boardHighlights?: string[][];
}
