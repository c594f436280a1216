// Discriminated unions of the generated message types.
import { addErrorMessages, ServerError } from "../../ui/errors";
import type * as wire from "../../wire/rooms";
import { t } from "./errors.strings";

addErrorMessages(t);

type Typed<Type extends string, Message> = Message & { type: Type };
type EventOf<Type extends wire.EventType, Payload> = wire.Event & { eventType: Type; payload: Payload };

export type GameEvent =
  | EventOf<"handStarted", wire.HandStarted>
  | EventOf<"actionApplied" | "autoAction", wire.ActionApplied>
  | EventOf<"streetAdvanced", wire.StreetAdvanced>
  | EventOf<"showdown", wire.Showdown>
  | EventOf<"settlement", wire.Settlement>
  | EventOf<"cardsShown", wire.CardsShown>
  | EventOf<"handEnded", wire.HandEnded>
  | EventOf<"matchEnded", wire.MatchEnding>;

export type History = Omit<wire.History, "events"> & { events: GameEvent[] };

export type Snapshot = wire.PublicSnapshot | wire.PrivateSnapshot;

export type ServerMessage =
  | Typed<typeof wire.TypeAck, wire.Ack>
  | Typed<typeof wire.TypeError, wire.Error>
  | Typed<typeof wire.TypeSessionReady, wire.SessionReady>
  | Typed<typeof wire.TypeSessionKicked, wire.SessionKicked>
  | Typed<typeof wire.TypeRoomSnapshot, wire.RoomSnapshot>
  | Typed<typeof wire.TypeRoomRemoved, wire.RoomRemoved>
  | Typed<typeof wire.TypeRoomNotice, wire.RoomNotice>
  | Typed<typeof wire.TypeAdmission, wire.AdmissionDecision>
  | Typed<typeof wire.TypeTournamentSeated, wire.TournamentSeated>
  | Typed<typeof wire.TypeChatMessage, wire.ChatMessage>
  | Typed<typeof wire.TypeChatHistory, wire.ChatHistory>
  | Typed<typeof wire.TypeDealPrepared, wire.DealPrepared>
  | Typed<typeof wire.TypeEvent, GameEvent>
  | Typed<typeof wire.TypePublicSnapshot, wire.PublicSnapshot>
  | Typed<typeof wire.TypePrivateSnapshot, wire.PrivateSnapshot>
  | Typed<typeof wire.TypeStatus, wire.Status>
  | Typed<typeof wire.TypeMissed, wire.Missed>
  | Typed<typeof wire.TypeHistory, History>;

export type RequestFields = Omit<wire.Request, "type" | "requestId" | "settings"> & {
  settings?: Partial<wire.Settings>;
};

/** The server rejected the request with `game.error`. */
export class RequestError extends ServerError {
  readonly code: wire.Code;
  readonly retryable: boolean;
  readonly retryAfterMs: number;

  constructor(response: wire.Error) {
    super(response.message, response);
    this.code = response.code;
    this.retryable = response.retryable;
    this.retryAfterMs = (response.retryAfter ?? 1) * 1000;
  }
}

/** The socket was closed before a response arrived, so the server may or may not have applied the request. */
export class NoResponseError extends Error {
  constructor() {
    super(t("noResponse"));
  }
}

/** Returns a random ID. `crypto.randomUUID` requires a secure context, and home games use plain HTTP. */
export const generateRandomKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
