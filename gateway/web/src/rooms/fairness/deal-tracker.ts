import { signal } from "@preact/signals";
import type { DealPrepared } from "../../wire/rooms";
import type { GameEvent, ServerMessage, Snapshot } from "../net/messages";
import type { Room } from "../room";
import { normalizeCommitments } from "./check-proof";
import {
  type FailureReason,
  formatHandId,
  type HandRecord,
  isSameJson,
  needsProof,
  type PreparedDeal,
  parseHandNumber,
  type ShownCard,
} from "./hand-record";
import { hashSecret } from "./hashes";
import type { ProofChecker } from "./proof-checker";
import type { RecordStore } from "./record-store";
import type { SecretPool } from "./secret-pool";
import { listBoardCards, listEventCards, listHoleCards, mergeCards } from "./shown-cards";

/** The maximum number of proofs that are requested at once, newest first. */
const MAX_CONCURRENT_CHECKS = 5;
/** The server's maximum wait for secrets. */
const REVEAL_TIMEOUT_MS = 2000;

export type TrackedRoom = Pick<Room, "id" | "userId" | "snapshot" | "ownSeat" | "sendRequest">;

/** Commits and reveals for one player in one room, and records each of that player's hands. */
export class DealTracker {
  /** The number of the latest hand that has ended on the server. The display may lag behind it. */
  readonly lastEndedHandNumber = signal(0);
  /** The seat for which the server should hold an unused commitment of this tab. */
  private committedSeatId?: number;
  /** The hands prepared since the last disconnection or version gap. Their deal cannot have been missed. */
  private readonly expectedHandIds = new Set<string>();
  /** The latest `handStarted`. It precedes the hole cards, which create the record of an unprepared hand. */
  private latestStart?: Pick<HandRecord, "handId" | "dealtDeckCommitment">;
  /** The latest snapshot, unless a version after it is missing. */
  private latestSnapshot?: Snapshot;
  private latestVersion = 0;

  constructor(
    private readonly room: TrackedRoom,
    private readonly store: RecordStore,
    private readonly secrets: SecretPool,
    private readonly checker: Pick<ProofChecker, "checkHand">,
  ) {}

  /** Requires messages in arrival order, without the playback delay. */
  handleMessage(message: ServerMessage): void {
    switch (message.type) {
      case "deal.prepared":
        this.handlePrepared(message);
        break;
      case "game.event":
        if (message.matchVersion > this.latestVersion + 1) this.handleMessageLoss();
        this.latestVersion = message.matchVersion;
        this.recordEvent(message);
        if (message.eventType === "handStarted") this.commitIfNeeded();
        break;
      case "game.history":
        for (const event of message.events) this.recordEvent(event);
        break;
      case "game.snapshot.public":
      case "game.snapshot.private":
        if (message.matchVersion > this.latestVersion) this.handleMessageLoss();
        this.recordSnapshot(message);
        break;
      case "game.status":
        if (message.state === "ended") this.finishHandsBefore(Infinity);
        break;
    }
  }

  handleDisconnect(): void {
    this.committedSeatId = undefined;
    this.handleMessageLoss();
  }

  /**
   * Commits to a new secret, unless the server has one. Resending an earlier commitment could race with the prepare
   * step that consumes it, and the server would then use it twice.
   */
  commitIfNeeded(): void {
    const commitment = this.createCommitmentIfNeeded();
    if (commitment) this.room.sendRequest("deal.commit", { commitment }).catch(this.handleCommitError);
  }

  recordCards(handId: string, cards: ShownCard[]): void {
    const record = this.getRecord(handId);
    if (!record) return;
    const merged = mergeCards(record.cards, cards);
    if (merged.length === record.cards.length) return;
    this.updateRecord(handId, { cards: merged });
    if (record.isOver) this.checkFinishedHands();
  }

  /** Checks this room's hands, and those of the rooms that Play again led here from. */
  checkFinishedHands(): void {
    const earlierRooms = this.room.snapshot.peek().earlierRooms ?? [];
    const roomIds = [this.room.id, ...earlierRooms.map(({ roomId }) => roomId)];
    const records = this.store.listRecords(this.room.userId);
    const unchecked = records.filter((record) => roomIds.includes(record.roomId) && needsProof(record));
    for (const record of unchecked.slice(-MAX_CONCURRENT_CHECKS)) void this.checker.checkHand(record);
  }

  private handleMessageLoss(): void {
    this.latestSnapshot = undefined;
    this.expectedHandIds.clear();
  }

  private createCommitmentIfNeeded(): string | undefined {
    const seatId = this.room.ownSeat.peek()?.seatId;
    if (seatId === undefined || seatId === this.committedSeatId) return undefined;
    this.committedSeatId = seatId;
    return this.secrets.createCommitment();
  }

  /** The next deal or reconnection retries. A hand without a commitment is reported as not verified. */
  private readonly handleCommitError = () => {
    this.committedSeatId = undefined;
  };

  private handlePrepared(message: DealPrepared): void {
    const { roomId, matchId, handNumber, deckCommitment, seatIds } = message;
    const commitments = normalizeCommitments(message.commitments);
    const prepared = { roomId, matchId, handNumber, deckCommitment, seatIds, commitments };
    const handId = formatHandId(this.room.id, handNumber);
    this.finishHandsBefore(handNumber);
    this.expectedHandIds.add(handId);

    const existing = this.getRecord(handId);
    if (!existing) this.recordPrepared(handId, prepared);
    else if (!isSameJson(existing.prepared, prepared)) {
      const conflictingPrepared = existing.conflictingPrepared ?? prepared;
      this.updateRecord(handId, { conflictingPrepared, failure: { reason: "secondDeck" } });
    }
    const { secret, failure } = this.getRecord(handId) ?? {};
    if (secret && !failure) this.revealSecret(handId, message, secret);
    else this.commitIfNeeded();
  }

  /** Moves the secret from the pool to the hand's record, so that no other `deal.prepared` can obtain it. */
  private recordPrepared(handId: string, prepared: PreparedDeal): void {
    this.committedSeatId = undefined;
    const seatId = this.room.ownSeat.peek()?.seatId;
    const commitment = prepared.commitments.find((entry) => entry.seatId === seatId)?.commitment ?? "";
    const secret = this.secrets.takeSecret(commitment);
    const isReused = this.store
      .listRecords(this.room.userId)
      .some((record) => record.secret && hashSecret(record.secret) === commitment);
    this.createRecord(handId, { prepared, seatId, secret });
    if (isReused) this.failHand(handId, "reusedSecret");
  }

  private revealSecret(handId: string, { handNumber, serverTime }: DealPrepared, secret: string): void {
    const nextCommitment = this.createCommitmentIfNeeded();
    this.room.sendRequest("deal.reveal", { handNumber, secret, nextCommitment }).then((ack) => {
      // The server also acknowledges a late reveal, but only after it has sent the deal.
      const isInTime = ack.serverTime - serverTime < REVEAL_TIMEOUT_MS && !this.getRecord(handId)?.wasDealt;
      if (isInTime) this.updateRecord(handId, { wasRevealedInTime: true });
    }, this.handleCommitError);
  }

  private recordEvent(event: GameEvent): void {
    const { handId } = event;
    this.recordDeal(handId);
    const sharedCount =
      this.latestSnapshot?.handId === handId ? this.latestSnapshot.community.length : undefined;
    this.recordCards(handId, listEventCards(event, sharedCount));
    const prepared = this.getRecord(handId)?.prepared;
    if (event.eventType === "handStarted") {
      const dealtDeckCommitment = event.payload.deckCommitment;
      this.latestStart = { handId, dealtDeckCommitment };
      if (prepared && prepared.deckCommitment !== dealtDeckCommitment) this.failHand(handId, "secondDeck");
    } else if (event.eventType === "settlement") {
      this.updateRecord(handId, { wasSettled: true });
    } else if (event.eventType === "handEnded" && event.payload.void && prepared) {
      this.failHand(handId, "void");
    }
  }

  private recordSnapshot(snapshot: Snapshot): void {
    const { handId, pot, community, seatsPublic } = snapshot;
    this.latestSnapshot = snapshot;
    this.latestVersion = snapshot.matchVersion;
    const holeCards = "holeCards" in snapshot ? snapshot.holeCards : [];
    // A hand that was already over on arrival is not recorded, because its record may have been evicted.
    const start = this.latestStart?.handId === handId ? this.latestStart : undefined;
    if (holeCards.length > 0 && (pot > 0 || start) && !this.getRecord(handId))
      this.createRecord(handId, { ...start, seatId: this.room.ownSeat.peek()?.seatId });
    this.recordDeal(handId);

    const record = this.getRecord(handId);
    // A player who rejoins in another seat still receives the former seat's cards. Only a secret identifies that seat.
    const seat = seatsPublic.find(({ seatId }) => seatId === record?.seatId);
    const isOwnSeat = record?.secret !== undefined || seat?.status === "active";
    const ownCards = isOwnSeat && record?.seatId !== undefined ? listHoleCards(record.seatId, holeCards) : [];
    this.recordCards(handId, [...ownCards, ...listBoardCards("board", community)]);
    if (pot === 0) {
      this.lastEndedHandNumber.value = parseHandNumber(handId);
      this.finishHandsBefore(parseHandNumber(handId) + 1);
    } else if (record?.prepared && !record.failure) {
      const dealtSeatIds = seatsPublic.filter(({ status }) => status !== "out").map(({ seatId }) => seatId);
      this.updateRecord(handId, { dealtSeatIds });
      if (!isSameJson(dealtSeatIds, record.prepared.seatIds)) this.failHand(handId, "wrongSeats");
    }
  }

  private recordDeal(handId: string): void {
    this.expectedHandIds.delete(handId);
    this.updateRecord(handId, { wasDealt: true });
    this.finishHandsBefore(parseHandNumber(handId));
  }

  /** Marks this room's hands below `handNumber` as over, and checks them. */
  private finishHandsBefore(handNumber: number): void {
    const finished = this.store
      .listRecords(this.room.userId)
      .filter((record) => record.roomId === this.room.id && record.handNumber < handNumber && !record.isOver);
    for (const { handId, wasDealt } of finished) {
      if (this.expectedHandIds.delete(handId) && !wasDealt) this.failHand(handId, "skipped");
      this.updateRecord(handId, { isOver: true });
    }
    if (finished.length > 0) this.checkFinishedHands();
  }

  private createRecord(handId: string, fields: Partial<HandRecord>): void {
    const { roomId, roomCode, seats } = this.room.snapshot.peek();
    this.store.putRecord({
      userId: this.room.userId,
      roomId,
      roomCode,
      handId,
      handNumber: parseHandNumber(handId),
      createdAt: Date.now(),
      names: Object.fromEntries(seats.map(({ seatId, displayName }) => [seatId, displayName])),
      cards: [],
      ...fields,
    });
  }

  private getRecord(handId: string): HandRecord | undefined {
    return this.store.getRecord({ userId: this.room.userId, handId });
  }

  private updateRecord(handId: string, change: Partial<HandRecord>): void {
    this.store.updateRecord({ userId: this.room.userId, handId }, change);
  }

  private failHand(handId: string, reason: FailureReason): void {
    this.updateRecord(handId, { failure: { reason } });
  }
}
