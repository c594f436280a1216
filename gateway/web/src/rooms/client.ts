// Joins or watches the target room, and returns to it after a reload or a reconnect.
import { batch, computed, effect, signal } from "@preact/signals";
import { loadUser, user } from "../shell/session";
import { formatError } from "../ui/errors";
import { showToast } from "../ui/messages";
import { createPersistentSignal } from "../ui/storage";
import {
  type Ack,
  type AdmissionDecision,
  KickedLogout,
  type RoomSnapshot,
  type RoomState,
  type SessionReady,
} from "../wire/rooms";
import { storeRecentGame } from "./history/recent";
import { SHOWDOWN_MS } from "./match/keyframes";
import { NoResponseError, RequestError, type RequestFields, type ServerMessage } from "./net/messages";
import { PokerSocket } from "./net/socket";
import { waitForBigBlind } from "./preferences";
import { Room } from "./room";
import { isWatching, startUrlSync, targetRoomCode } from "./room-url";
import { clearActiveSeat, setActiveSeat } from "./seat-warning";
import { needsNickname, signInAnonymously, signInWithNickname } from "./spectators/anonymous";
import { t } from "./strings";
import { waitUntil } from "./wait-until";

const FINISHED_ROOM_STATES: RoomState[] = ["postMatchGrace", "finalizePending", "archived"];
/** The server does not notify a waiting user of a closed room or an expired request, so the join is repeated. */
const APPROVAL_POLL_INTERVAL_MS = 60_000;

type StoredSeat = Pick<Ack, "roomId" | "roomCode" | "seatId" | "reconnectToken">;
type RetryCause = "full" | "spectators" | "other";

export const room = signal<Room | undefined>(undefined);
/** After a move in a tournament, the table that is displayed in place of `room` until its last hand has been shown. */
export const previousRoom = signal<Room | undefined>(undefined);
export const session = signal<SessionReady | undefined>(undefined);
/** The message that explains a failed join or an involuntary exit from the room. */
export const exitReason = signal("");
/** The room that `exitReason` refers to, if a later join may succeed. */
export const retryOffer = signal<{ roomCode: string; cause: RetryCause } | undefined>(undefined);
/** The ack of a `room.join` that took no seat: it has `buyInRange`, or else awaits the host's approval. */
export const pendingJoin = signal<Ack | undefined>(undefined);
/** The expiry, in local Unix milliseconds, of the latest link that moves this guest to another device. */
export const transferExpiresAt = signal(0);
export const kickReason = signal("");

const storedSeat = createPersistentSignal<StoredSeat | null>("seat", null);
const isRejoining = signal(false);

export const socket = new PokerSocket({
  onMessage: handleMessage,
  // If the session has expired, no reconnect can succeed; `loadUser` detects that.
  onUnreachable: () => void loadUser().catch(() => {}),
});

/** Whether the socket is open and no rejoin is in progress. */
export const isLive = computed(() => socket.connectionState.value === "open" && !isRejoining.value);

/** The current room's ID. Messages from other rooms that the user has not left are ignored. */
let roomId: string | undefined;
/** Buffers the game messages that precede a join's first room snapshot, because they need its player names. */
let bufferedMessages: ServerMessage[] | undefined;

/** Keeps the socket open while a user is signed in, and the URL in sync with `targetRoomCode`. */
export function startClient(): void {
  // The server reads the display name when the socket opens, so a name change requires a new socket.
  const identity = computed(() => user.value && `${user.value.id} ${user.value.displayName}`);
  identity.subscribe((identityKey) => {
    clearRoom();
    pendingJoin.value = undefined;
    session.value = undefined;
    if (identityKey) socket.open();
    else socket.close();
  });
  startUrlSync();
  effect(() => {
    if (isWatching.value && user.value === null) signInAnonymously().catch(exitAfterJoinError);
  });
  setInterval(repeatPendingJoin, APPROVAL_POLL_INTERVAL_MS);
}

export async function createRoom(): Promise<void> {
  await waitForConnection();
  storeSeat(await socket.sendRequest("room.create", { settings: { showdownMs: SHOWDOWN_MS } }));
}

/** Creates the next game's room. Other members join automatically if the server still has `finishedRoom`. */
export async function playAgain(finishedRoom: Room): Promise<void> {
  try {
    storeSeat(await finishedRoom.sendRequest("room.playAgain"));
  } catch (error) {
    if (!(error instanceof RequestError) || error.retryable) throw error;
    storeSeat(await socket.sendRequest("room.create", { settings: finishedRoom.snapshot.value.settings }));
    showToast(t("inviteAgain"));
  }
}

const importTournamentNavigation = () => import("./tournament/navigation");

/** Sends `type` for `roomCode`. If no such room can be entered but the code leads to a tournament, it opens the lobby. */
async function sendEntryRequest(
  type: "room.join" | "room.watch",
  roomCode: string,
  fields: RequestFields,
): Promise<Ack> {
  try {
    return await socket.sendRequest(type, { roomCode, ...fields });
  } catch (error) {
    if (error instanceof RequestError && !error.retryable && error.details.reason !== "tournament")
      await importTournamentNavigation().then(
        ({ redirectToLobby }) => redirectToLobby(roomCode, error.code),
        () => {},
      );
    throw error;
  }
}

/**
 * Takes a seat, or sets `pendingJoin`. A spectator of `roomCode` keeps watching until it is seated. At a tournament's
 * table where the user has no seat, it watches instead.
 */
export async function joinRoom(
  roomCode: string,
  fields: RequestFields = { chooseBuyIn: true },
): Promise<void> {
  await waitForConnection();
  let ack: Ack;
  try {
    ack = await sendEntryRequest("room.join", roomCode, {
      waitForBigBlind: waitForBigBlind.value || undefined,
      ...fields,
    });
  } catch (error) {
    if (error instanceof RequestError && error.details.reason === "tournament")
      return sendWatchRequest(roomCode);
    throw error;
  }
  if (ack.seatId !== undefined) return storeSeat(ack);
  batch(() => {
    if (!isWatching.value) clearRoom();
    setTargetRoom(ack);
    pendingJoin.value = ack;
  });
}

/** Sends `room.join` again if `pendingJoin` awaits approval. The server has stored its buy-in. */
function repeatPendingJoin(): void {
  const { roomCode, status } = pendingJoin.value ?? {};
  if (!roomCode || status !== "pending") return;
  joinRoom(roomCode).catch((error) => {
    if (error instanceof RequestError && !error.retryable) abandonPendingJoin(error);
  });
}

function abandonPendingJoin(error: Error): void {
  pendingJoin.value = undefined;
  if (isWatching.value) showToast(formatError(error));
  else if (error instanceof RequestError) exitAfterJoinError(error);
  else exitRoom(error.message, "other");
}

/** Withdraws `pendingJoin`. */
export function cancelJoin(): void {
  const { roomId, status } = pendingJoin.value ?? {};
  // If this request fails, the host can still decline the entry, and otherwise it expires.
  if (status === "pending") socket.sendRequest("room.leave", { roomId }).catch(() => {});
  pendingJoin.value = undefined;
  if (!isWatching.value) exitRoom();
}

/** Watches `roomCode`. With `nickname`, it signs in as a new guest; without a session, anonymously. */
export async function watchRoom(roomCode: string, nickname?: string): Promise<void> {
  if (nickname) {
    // Otherwise the new session's socket would take a seat.
    targetRoomCode.value = "";
    try {
      await signInWithNickname(nickname);
    } catch (error) {
      targetRoomCode.value = roomCode;
      return showToast(formatError(error));
    }
  }
  batch(() => {
    targetRoomCode.value = roomCode;
    isWatching.value = true;
  });
  if (session.value) await rejoinRoom(session.value);
}

export function stopWatching(): void {
  cancelJoin();
  exitRoom();
  // The protocol has no request that ends `room.watch`, but a new socket is attached to no room.
  socket.open();
}

async function sendWatchRequest(roomCode: string): Promise<void> {
  const ack = await sendEntryRequest("room.watch", roomCode, { history: true });
  batch(() => {
    attachToRoom(ack);
    isWatching.value = true;
  });
  repeatPendingJoin();
}

/** Attaches to the seat that a tournament has assigned. */
export async function takeAssignedSeat(seat: StoredSeat & { roomCode: string }): Promise<void> {
  const { roomId, roomCode, seatId, reconnectToken } = seat;
  storedSeat.value = { roomId, roomCode, seatId, reconnectToken };
  if (await reconnectWithToken(roomCode).catch(() => false)) return;
  // `rejoinRoom` falls back to `room.join`, and retries after a temporary error or on the next socket.
  batch(() => {
    targetRoomCode.value = roomCode;
    isWatching.value = false;
  });
  if (session.value) await rejoinRoom(session.value);
}

/** Moves the player to the vacant seat `seatIndex` before the game starts. */
export async function changeSeat(current: Room, seatIndex: number): Promise<void> {
  const wasReady = current.ownSeat.value?.ready;
  try {
    await current.sendRequest("seat.lock", { seatIndex });
    const ack = await current.sendRequest("seat.confirm");
    storeSeat(ack);
    // The table rotates to keep the player at the bottom, so the seat change is otherwise hard to notice.
    if (ack.seatId === seatIndex) showToast(t("seatChanged", { seat: seatIndex + 1 }));
    // The server resets `ready` to false after a seat change.
    if (wasReady) await current.sendRequest("game.ready", { ready: true });
  } catch (error) {
    showToast(formatError(error));
  }
}

/** Returns to the join screen. `reason` is displayed there, and is empty for a voluntary exit. */
export function exitRoom(reason = "", retryCause?: RetryCause): void {
  batch(() => {
    retryOffer.value = retryCause && { roomCode: targetRoomCode.value, cause: retryCause };
    if (!isWatching.value) {
      clearActiveSeat(targetRoomCode.value);
      if (session.value && session.value.roomId === roomId)
        session.value = { ...session.value, roomCode: undefined };
    }
    clearRoom();
    targetRoomCode.value = "";
    isWatching.value = false;
    pendingJoin.value = undefined;
    exitReason.value = reason;
  });
}

/** Returns to the join screen after `room.join` or `room.watch` has failed with `error`. */
function exitAfterJoinError(error: unknown): void {
  const { code, reason } = error instanceof RequestError ? error.details : { code: "", reason: "" };
  if (reason === "spectatorsOff" || reason === "spectatorsFull") exitRoom(formatError(error), "spectators");
  else if (code === "ROOM_FULL") exitRoom(t("tableFull", { roomCode: targetRoomCode.value }), "full");
  else if (code === "FORBIDDEN") exitAfterRemoval();
  else exitRoom(formatError(error));
}

const exitAfterRemoval = () => exitRoom(t("removed", { roomCode: targetRoomCode.value }), "other");

function clearRoom(): void {
  room.peek()?.close();
  room.value = undefined;
  previousRoom.value = undefined;
  roomId = undefined;
}

/** Resolves when the socket is not in the "connecting" state. A new guest's socket opens only after authentication. */
const waitForConnection = () => waitUntil(() => socket.connectionState.value !== "connecting");

function setTargetRoom({ roomCode = "" }: Ack): void {
  targetRoomCode.value = roomCode;
  exitReason.value = "";
  retryOffer.value = undefined;
}

function attachToRoom(ack: Ack): void {
  roomId = ack.roomId;
  bufferedMessages = [];
  setTargetRoom(ack);
}

function storeSeat(ack: Ack): void {
  const { roomId, roomCode, seatId, reconnectToken } = ack;
  batch(() => {
    attachToRoom(ack);
    storedSeat.value = { roomId, roomCode, seatId, reconnectToken };
    isWatching.value = false;
    pendingJoin.value = undefined;
  });
}

/** Returns to `targetRoomCode` on a new socket: with `room.watch`, the stored reconnect token, or else `room.join`. */
async function rejoinRoom(ready: SessionReady): Promise<void> {
  const code = isWatching.value || !needsNickname.value ? targetRoomCode.value : "";
  if (session.value !== ready) return;
  isRejoining.value = code !== "";
  if (!code) return;
  try {
    if (isWatching.value) await sendWatchRequest(code);
    else if (!(await reconnectWithToken(code))) {
      // If the seat was released during the disconnection, rejoining requires the user's confirmation.
      if (room.value && !room.value.tournament.value && ready.roomCode !== code && !hasEnded())
        exitRoom(t("seatReleased", { roomCode: code }), "other");
      else await joinRoom(code);
    }
  } catch (error) {
    if (error instanceof NoResponseError) return;
    if (error instanceof RequestError && error.retryable)
      return void setTimeout(rejoinRoom, error.retryAfterMs, ready);
    // The final standings remain visible after the server has deleted the room.
    if (room.value && hasEnded()) room.value.isDeleted.value = true;
    else exitAfterJoinError(error);
  }
  isRejoining.value = false;
}

const hasEnded = () => room.value?.viewState.value.status?.state === "ended";

async function reconnectWithToken(code: string): Promise<boolean> {
  const { roomCode, ...seat } = storedSeat.value ?? {};
  if (roomCode !== code) return false;
  try {
    storeSeat({ ...storedSeat.value, ...(await socket.sendRequest("session.reconnect", seat)) });
    return true;
  } catch (error) {
    if (error instanceof RequestError) return false;
    throw error;
  }
}

function handleMessage(message: ServerMessage): void {
  if (message.type === "session.ready") {
    session.value = message;
    void rejoinRoom(message);
  } else if (message.type === "session.kicked") {
    if (message.userId === user.value?.id) handleKick(message.reason);
  } else if (message.type === "room.admission") {
    handleAdmission(message);
  } else if (message.type === "tournament.seated") {
    importTournamentNavigation().then(
      ({ followSeating }) => followSeating(message),
      (error) => showToast(formatError(error)),
    );
  } else if ("roomId" in message && message.roomId === roomId) {
    handleRoomMessage(message);
  }
}

function handleKick(reason: string): void {
  kickReason.value = reason;
  if (reason !== KickedLogout || Date.now() > transferExpiresAt.value) return;
  transferExpiresAt.value = 0;
  exitRoom(t("seatTransferred"));
  user.value = null;
}

function handleAdmission({ kind, admitted, roomCode }: AdmissionDecision): void {
  if (kind !== "join") showToast(t(admitted ? "chipsApproved" : "chipsDeclined"));
  else if (roomCode !== pendingJoin.value?.roomCode) return;
  else if (admitted) repeatPendingJoin();
  else abandonPendingJoin(new Error(t("joinDeclined")));
}

function handleRoomMessage(message: ServerMessage): void {
  if (message.type === "room.removed" && isWatching.value) exitRoom(t("spectatorsTurnedOff"), "spectators");
  else if (message.type === "room.removed") exitAfterRemoval();
  else if (message.type === "room.snapshot") handleRoomSnapshot(message);
  else if (bufferedMessages) bufferedMessages.push(message);
  else if (room.value) deliverMessage(room.value, message);
}

/** Passes `message` to `current`, and stores the standings when it reports the end of the game. */
function deliverMessage(current: Room, message: ServerMessage): void {
  current.handleMessage(message);
  if (message.type !== "game.status" || message.state !== "ended" || current.isWatching) return;
  const { roomId, roomCode, tournament } = current.snapshot.value;
  if (tournament) return;
  storeRecentGame({
    roomId,
    roomCode,
    userId: current.userId,
    playedAt: Date.now(),
    standings: message.ledger,
  });
}

/** A player who is moved attaches to `next` at once, but first sees the end of the last hand in `replaced`. */
async function closeReplacedRoom(replaced: Room, next: Room): Promise<void> {
  if (replaced.tournament.value && replaced.id !== next.id) {
    previousRoom.value = replaced;
    const turnStarted = waitUntil(() => next.turn.value !== undefined);
    await Promise.race([
      replaced.waitForPlayback(),
      turnStarted.then(() => replaced.finishPlaybackBeforeTurn(next)),
    ]);
    if (previousRoom.value === replaced) previousRoom.value = undefined;
  }
  replaced.close();
}

function handleRoomSnapshot(snapshot: ServerMessage & RoomSnapshot): void {
  if (snapshot.roomState === "archived" && !snapshot.matchId) {
    exitRoom(t("tableClosed"));
    return;
  }
  const { roomCode, matchId } = snapshot;
  const userId = session.value?.userId ?? "";
  if (!isWatching.value) {
    if (matchId) storeRecentGame({ roomId: snapshot.roomId, roomCode, userId, playedAt: Date.now() });
    const hasLostSeat = snapshot.tournament && !snapshot.seats.some((seat) => seat.userId === userId);
    if (hasLostSeat || FINISHED_ROOM_STATES.includes(snapshot.roomState)) clearActiveSeat(roomCode);
    else setActiveSeat({ userId, roomCode });
  }
  const current =
    room.value?.id === snapshot.roomId && room.value.isWatching === isWatching.value
      ? room.value
      : new Room(socket, userId, snapshot, isWatching.value);
  if (room.value && current !== room.value) void closeReplacedRoom(room.value, current);
  // Assigned outside the batch, so that subscribers can call `onMessage` before the first message.
  room.value = current;
  batch(() => {
    current.handleMessage(snapshot);
    for (const message of bufferedMessages ?? []) deliverMessage(current, message);
    if (bufferedMessages) void current.sendPendingAction();
    bufferedMessages = undefined;
  });
  if (snapshot.nextRoomCode && snapshot.nextRoomCode !== targetRoomCode.value) {
    targetRoomCode.value = snapshot.nextRoomCode;
    pendingJoin.value = undefined;
    // Without `chooseBuyIn`, so that every player is seated at once. The lobby offers the choice.
    const request = isWatching.value
      ? sendWatchRequest(snapshot.nextRoomCode)
      : joinRoom(snapshot.nextRoomCode, {});
    request.catch((error) => error instanceof RequestError && exitAfterJoinError(error));
  }
}
