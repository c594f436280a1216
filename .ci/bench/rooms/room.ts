import { randomInt } from "node:crypto";
import { join } from "node:path";
import {
  flushSockets,
  generateId,
  generateToken,
  type Request,
  RequestError,
  sendAck,
  sendText,
  type User,
} from "./connection.ts";
import { Game, type Settings } from "./game.ts";
import { HandJournal } from "./journal.ts";

const NEXT_HAND_DELAY_MS = Number(process.env.NEXT_HAND_DELAY_MS ?? 1500);
const JOURNAL_DIRECTORY =
  process.env.JOURNAL_FILES === "off" ? null : join(process.env.DATA_DIR ?? "data", "poker-journal");
const ROOM_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

export const roomsByCode = new Map<string, Room>();

function generateRoomCode() {
  for (;;) {
    const code = Array.from(
      { length: 6 },
      () => ROOM_CODE_ALPHABET[randomInt(ROOM_CODE_ALPHABET.length)],
    ).join("");
    if (!roomsByCode.has(code)) return code;
  }
}

export class Room {
  readonly id = generateId("r_");
  readonly code = generateRoomCode();
  readonly settings: Settings;
  /** The index is the seat id. */
  readonly members: User[] = [];
  match: Match | null = null;
  private readonly owner: User;
  private stateVersion = 0;

  constructor(owner: User, settings: Settings) {
    this.owner = owner;
    this.settings = settings;
    roomsByCode.set(this.code, this);
  }

  seatUser(user: User, request: Request) {
    if (user.room !== this) {
      if (user.room) throw new RequestError("ALREADY_IN_ROOM");
      if (this.match || this.members.length === this.settings.maxSeats) throw new RequestError("ROOM_FULL");
      user.room = this;
      user.seatId = this.members.push(user) - 1;
      user.reconnectToken = generateToken();
    }
    sendAck(user, request, {
      roomId: this.id,
      roomCode: this.code,
      seatId: user.seatId,
      reconnectToken: user.reconnectToken,
    });
    this.broadcastSnapshot();
  }

  private getPhase() {
    if (this.match) return "inMatch";
    if (this.members.length < 2) return "seatingOpen";
    return this.members.every((user) => user.isReady) ? "readyToStart" : "waitingReady";
  }

  /** Encodes json once for all members. */
  broadcastText(json: string) {
    const data = Buffer.from(json);
    for (const user of this.members) sendText(user, data);
  }

  broadcastSnapshot() {
    this.broadcastText(
      JSON.stringify({
        type: "room.snapshot",
        protocolVersion: 1,
        serverTime: Date.now(),
        roomId: this.id,
        roomCode: this.code,
        stateVersion: ++this.stateVersion,
        roomState: this.getPhase(),
        ownerId: this.owner.id,
        actingOwnerId: this.owner.id,
        matchId: this.match?.id,
        settings: this.settings,
        seats: this.members.map((user) => ({
          seatId: user.seatId,
          status: user.isReady ? "ready" : "occupied",
          userId: user.id,
          displayName: user.displayName,
          isBot: false,
          ready: user.isReady,
        })),
      }),
    );
  }

  startMatch(user: User, request: Request) {
    if (user !== this.owner) throw new RequestError("NOT_OWNER");
    if (this.getPhase() !== "readyToStart") throw new RequestError("NOT_ALL_READY");
    this.match = new Match(this);
    sendAck(user, request, { matchId: this.match.id });
    this.broadcastSnapshot();
    this.match.startHand();
  }

  close() {
    for (const user of this.members) Object.assign(user, { room: null, isReady: false });
    roomsByCode.delete(this.code);
  }
}

class Match {
  readonly id = generateId("m_");
  private readonly room: Room;
  private readonly game: Game;
  private readonly turnTimer: NodeJS.Timeout;
  private version = 0;
  private handId = "";
  private seq = 0;
  private acksByIdempotencyKey = new Map<string, object>();
  /** The action that causes the next event. */
  private currentAction: { userId: string; clientActionId: string } | null = null;
  private journal: HandJournal | null = null;

  constructor(room: Room) {
    this.room = room;
    this.game = new Game(room.settings, room.members.length, (eventType, payload) =>
      this.publishEvent(eventType, payload),
    );
    this.turnTimer = setTimeout(() => this.handleTimeout(), room.settings.actionTimeoutMs);
  }

  startHand() {
    const { game, room } = this;
    if (!game.canDeal() || !room.members.some((user) => user.connection)) {
      clearTimeout(this.turnTimer);
      this.publishEvent("matchEnded", { reason: "notEnoughPlayers" });
      room.close();
      return;
    }
    this.handId = generateId("h_");
    this.seq = 0;
    this.acksByIdempotencyKey = new Map();
    this.currentAction = null;
    if (JOURNAL_DIRECTORY) {
      const participants = room.members.map((user) => ({
        seatId: user.seatId,
        userId: user.id,
        displayName: user.displayName,
      }));
      const manifest = {
        roomId: room.id,
        matchId: this.id,
        handId: this.handId,
        settings: room.settings,
        startedAt: Date.now(),
        participants,
      };
      this.journal = new HandJournal(JOURNAL_DIRECTORY, manifest, game);
    }
    game.startHand();
    this.publishSnapshots(true);
  }

  handleAction(user: User, request: Request) {
    const { game } = this;
    if (typeof request.clientActionId !== "string")
      throw new RequestError("BAD_REQUEST", "clientActionId must be a string");
    const key = `${user.id}|${request.handId}|${request.turnId}|${request.clientActionId}`;
    const cachedAck = this.acksByIdempotencyKey.get(key);
    if (cachedAck) return sendAck(user, request, { ...cachedAck, code: "IDEMPOTENT_REPLAY_OK" });
    if (!game.isHandOpen || request.handId !== this.handId || request.turnId !== game.turnId)
      throw new RequestError("STALE_TURN");
    if (user.seatId !== game.actorSeatId) throw new RequestError("NOT_YOUR_TURN");
    const errorCode = game.validateAction(request.action, request.amount);
    if (errorCode) throw new RequestError(errorCode);

    const ack = { seq: this.seq + 1, matchVersion: this.version + 1 };
    this.acksByIdempotencyKey.set(key, ack);
    sendAck(user, request, ack);
    this.currentAction = { userId: user.id, clientActionId: request.clientActionId };
    game.applyAction(request.action, request.amount);
    this.publishSnapshots(false);
  }

  private handleTimeout() {
    if (!this.game.isHandOpen) return;
    this.game.applyAction(this.game.callAmount ? "fold" : "check", 0, "timeout");
    this.publishSnapshots(false);
    flushSockets();
  }

  private publishEvent(eventType: string, payload: object) {
    const serverTime = Date.now();
    const matchVersion = ++this.version;
    const { handId, currentAction } = this;
    this.seq++;
    this.currentAction = null;
    this.room.broadcastText(
      JSON.stringify({
        type: "game.event",
        protocolVersion: 1,
        serverTime,
        roomId: this.room.id,
        matchId: this.id,
        handId,
        stateVersion: matchVersion,
        matchVersion,
        eventType,
        payload,
      }),
    );
    // The undefined fields give every line the same object shape.
    this.journal?.recordEvent({
      seq: this.seq,
      handId,
      matchVersion,
      turnId: this.game.turnId,
      eventType,
      actorUserId: currentAction?.userId,
      clientActionId: currentAction?.clientActionId,
      payload,
      serverTime,
      deckSeedHash: undefined,
      sidePots: undefined,
    });
  }

  private publishSnapshots(isDeal: boolean) {
    const { game, room } = this;
    const now = Date.now();
    // The fields that both kinds of snapshot have are serialized once, without their braces.
    const publicFields = JSON.stringify({
      protocolVersion: 1,
      serverTime: now,
      roomId: room.id,
      matchId: this.id,
      handId: this.handId,
      stateVersion: this.version,
      matchVersion: this.version,
      street: game.street,
      pot: game.pot,
      currentBet: game.currentBet,
      community: game.community,
      buttonSeatId: game.buttonSeatId,
      turnId: game.turnId,
      actorSeatId: game.actorSeatId,
      deadline: game.isHandOpen ? now + room.settings.actionTimeoutMs : null,
      sidePots: game.computeSidePots(),
      seatsPublic: game.seats,
    }).slice(1, -1);
    room.broadcastText(`{"type":"game.snapshot.public",${publicFields}}`);
    for (const user of room.members) {
      const holeCards = game.holeCards[user.seatId];
      const isOnTurn = user.seatId === game.actorSeatId;
      if (!isOnTurn && !(isDeal && holeCards)) continue;
      const privateFields = JSON.stringify(
        isOnTurn
          ? {
              holeCards,
              legalActions: game.legalActions,
              callAmount: game.callAmount,
              raiseBounds: game.raiseBounds,
            }
          : { holeCards, legalActions: [], callAmount: 0, raiseBounds: null },
      );
      sendText(user, `{"type":"game.snapshot.private",${publicFields},${privateFields.slice(1)}`);
    }
    if (game.isHandOpen) this.turnTimer.refresh();
    else this.finishHand();
  }

  private finishHand() {
    this.journal?.writeFiles();
    this.journal = null;
    const startNextHand = () => {
      this.startHand();
      flushSockets();
    };
    if (NEXT_HAND_DELAY_MS > 0) setTimeout(startNextHand, NEXT_HAND_DELAY_MS);
    else setImmediate(startNextHand);
  }
}
