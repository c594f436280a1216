import type { LogLine } from "../../hand/describe";
import type { Winner } from "../../hand/winners";
import type { TableView } from "../../table/view";
import type { PrivateSnapshot, Status } from "../../wire/rooms";

/** The displayed state of a match at one point in time. */
export interface MatchViewState {
  /** Contains the seats that were occupied at the deal. Undefined before the first hand. */
  table?: TableView;
  /** The user ID by seat ID at the deal, since a seat's occupant may change during the hand. */
  userIds: Record<number, string | undefined>;
  /** Set during this player's turn. */
  turn?: PrivateSnapshot;
  /** Set after settlement. */
  winners?: Winner[];
  /** Set from the award of the first of two boards. */
  firstBoardWinners?: Winner[];
  status?: Status;
  /** Whether `status.ledger` lacks the result of the hand in `table`. */
  ledgerPredatesHand?: boolean;
  /** The time of the next blind level, in local Unix milliseconds. */
  blindsRiseAt?: number;
  log: LogLine[];
}

export const INITIAL_VIEW_STATE: MatchViewState = { userIds: {}, log: [] };

/** Returns the number of the last hand whose result has been displayed. During a run-out the server is a hand ahead. */
export function getLastShownHandNumber({ status, table }: MatchViewState): number {
  return (status?.handNumber ?? 0) - (table?.pot ? 1 : 0);
}

/** A view state and its minimum display duration. */
export interface Keyframe {
  viewState: MatchViewState;
  durationMs: number;
}
