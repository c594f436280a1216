import { batch, computed, signal } from "@preact/signals";
import type { LogLine } from "../hand/describe";
import { showSeatBubble } from "../table/bubbles";
import { formatError } from "../ui/errors";
import { announceText, showToast } from "../ui/messages";
import { createPersistentSignal } from "../ui/storage";
import type { ActionName, ChatEntry, RequestType, RoomSnapshot, Seat } from "../wire/rooms";
import { Chat } from "./chat/chat";
import { fetchEarlierLog } from "./history/earlier-log";
import { Disclosure } from "./match/disclosure";
import { buildKeyframes, rebuildLog } from "./match/keyframes";
import { describeMissed } from "./match/missed";
import { PlaybackScheduler } from "./match/playback-scheduler";
import { computeCallAmount, isPreActionValid, type PreAction, resolvePreAction } from "./match/pre-action";
import { buildTableView, omitReservedSeats } from "./match/table-view";
import { type Update, VersionTracker } from "./match/versions";
import { INITIAL_VIEW_STATE, type Keyframe, type MatchViewState } from "./match/view-state";
import { generateRandomKey, RequestError, type RequestFields, type ServerMessage } from "./net/messages";
import type { PokerSocket } from "./net/socket";
import { t } from "./strings";

/** The action that awaits a response. It is persisted so that a reload resends it with the same `clientActionId`. */
const pendingAction = createPersistentSignal<RequestFields | null>(
  "unansweredAction",
  null,
  "sessionStorage",
);

/** The client-side state of one room, and the requests that its member can send. */
export class Room {
  readonly snapshot;
  readonly chat;
  readonly viewState = signal(INITIAL_VIEW_STATE);
  readonly preAction = signal<PreAction | undefined>(undefined);
  /** The explanation while the server has suspended the room, or "". */
  readonly notice = signal("");
  /** The summary of `game.missed`. It is cleared when the player dismisses it or acts. */
  readonly missedSummary = signal("");
  /** Whether the server has deleted the room. The page then displays its last known state. */
  readonly isDeleted = signal(false);

  readonly ownSeat = computed(() =>
    this.isWatching ? undefined : this.snapshot.value.seats.find((seat) => seat.userId === this.userId),
  );
  /** Whether the user has no seat, and so receives only public broadcasts and may send no game request. */
  readonly isSpectator = computed(() => this.ownSeat.value === undefined);
  /** Set if the room is a table of a tournament. */
  readonly tournament = computed(() => this.snapshot.value.tournament);
  readonly isHost = computed(() => !this.isWatching && this.snapshot.value.actingOwnerId === this.userId);
  /** Whether the server deals in absent and sitting-out players and takes their blinds. */
  readonly blindsOffAbsentPlayers = computed(() => {
    const { blindLevelMs, rebuys } = this.snapshot.value.settings;
    return this.tournament.value !== undefined || (blindLevelMs > 0 && !rebuys);
  });
  readonly disclosure = new Disclosure((type, fields) => this.sendRequest(type, fields));
  readonly view = computed(() => {
    const snapshot = this.snapshot.value;
    const view = buildTableView(snapshot, this.viewState.value, this.ownSeat.value?.seatId);
    // `buyIn` is set only in the lobby.
    view.seats = view.seats.map((seat) => ({
      ...seat,
      stack: snapshot.seats.find(({ seatId }) => seatId === seat.id)?.buyIn ?? seat.stack,
    }));
    return this.isWatching ? { ...view, vacantSeats: [] } : this.disclosure.addRabbitCards(view);
  });
  readonly log = computed(() => [...this.earlierLog.value, ...this.viewState.value.log]);
  readonly ownLedgerRow = computed(() =>
    this.viewState.value.status?.ledger.find((row) => row.userId === this.userId),
  );
  /** The player's current turn, unless an action has been submitted for it or the game is paused. */
  readonly turn = computed(() => {
    const { turn, status } = this.viewState.value;
    return turn && turn.turnId !== this.submittedTurnId.value && status?.state !== "paused"
      ? turn
      : undefined;
  });
  readonly callAmount = computed(() =>
    computeCallAmount(
      this.view.value,
      this.ownSeat.value?.seatId,
      this.viewState.value.status?.bigBlind ?? 0,
    ),
  );

  private readonly submittedTurnId = signal<number | undefined>(undefined);
  /** The log of hands that ended before the client joined. */
  private readonly earlierLog = signal<LogLine[]>([]);
  private readonly versions = new VersionTracker(() => this.syncOnce());
  private readonly scheduler = new PlaybackScheduler((viewState) => this.applyViewState(viewState));
  /** The last enqueued view state. `viewState` may lag behind it. */
  private latestState = INITIAL_VIEW_STATE;
  /** The last received room snapshot. `snapshot` may lag behind it. */
  private latestSnapshot;
  private isSyncing = false;
  private readonly messageListeners = new Set<(message: ServerMessage) => void>();

  constructor(
    private readonly socket: Pick<PokerSocket, "sendRequest">,
    readonly userId: string,
    initialSnapshot: RoomSnapshot,
    /** Whether the socket sent `room.watch`. It then cannot act, even if the user holds a seat. */
    readonly isWatching = false,
  ) {
    this.chat = new Chat(initialSnapshot.roomId, userId);
    this.latestSnapshot = omitReservedSeats(initialSnapshot);
    this.snapshot = signal(this.latestSnapshot);
    this.onMessage((message) => this.disclosure.handleMessage(message));
  }

  get id(): string {
    return this.snapshot.peek().roomId;
  }

  /**
   * Calls `listener` with each of the room's broadcasts, in arrival order and before playback. Returns the function
   * that unsubscribes. A subscriber of the `room` signal in client.ts runs before the room's first message.
   */
  onMessage(listener: (message: ServerMessage) => void): () => void {
    this.messageListeners.add(listener);
    return () => void this.messageListeners.delete(listener);
  }

  handleMessage(message: ServerMessage): void {
    for (const listener of this.messageListeners) listener(message);
    switch (message.type) {
      case "room.snapshot":
        if (message.stateVersion >= this.latestSnapshot.stateVersion)
          void this.applyRoomSnapshot(omitReservedSeats(message));
        break;
      case "room.notice":
        this.notice.value = message.paused ? t("storageUnavailable") : "";
        break;
      case "chat.history":
        this.chat.addEntries(message.messages);
        break;
      case "chat.message":
        this.showChatMessage(message);
        break;
      case "game.event":
        this.versions.bufferEvent(message);
        break;
      case "game.snapshot.public":
      case "game.snapshot.private": {
        const update = this.versions.applySnapshot(message);
        if (update) this.applyUpdate(update);
        break;
      }
      case "game.history":
        if (message.matchVersion === this.versions.latestVersion)
          this.enqueueKeyframes([
            { viewState: rebuildLog(this.latestState, message.events, this.latestSnapshot), durationMs: 0 },
          ]);
        break;
      case "game.missed":
        this.missedSummary.value = describeMissed(message);
        break;
      case "game.status": {
        if (message.serverTime < (this.latestState.status?.serverTime ?? 0)) break;
        if (!this.latestState.status && !this.isWatching) void this.loadEarlierLog(message.handNumber);
        const blindsRiseAt = message.nextBlinds && Date.now() + message.nextBlinds.inMs;
        const ledgerPredatesHand = Boolean(this.latestState.table?.pot);
        this.enqueueKeyframes([
          {
            viewState: { ...this.latestState, status: message, ledgerPredatesHand, blindsRiseAt },
            durationMs: 0,
          },
        ]);
      }
    }
  }

  /** Sends a request with this room's `roomId`. */
  sendRequest(type: RequestType, fields: RequestFields = {}) {
    return this.socket.sendRequest(type, { roomId: this.id, ...fields });
  }

  /** Sends a request and shows any error in a toast, for controls outside a Form. */
  sendCommand(type: RequestType, fields?: RequestFields): void {
    this.sendRequest(type, fields).catch((error) => showToast(formatError(error)));
  }

  submitAction(action: ActionName, amount?: number): void {
    const turn = this.turn.value;
    if (!turn) return;
    this.missedSummary.value = "";
    const { roomId, matchId, handId, turnId } = turn;
    pendingAction.value = {
      roomId,
      matchId,
      handId,
      turnId,
      clientActionId: generateRandomKey(),
      action,
      amount,
    };
    void this.sendPendingAction();
  }

  /** Sends `pendingAction` if it belongs to this room. `clientActionId` makes a retry idempotent. */
  async sendPendingAction(): Promise<void> {
    const fields = pendingAction.value;
    if (fields?.roomId !== this.id) return;
    this.submittedTurnId.value = fields.turnId;
    try {
      await this.sendRequest("game.action", fields);
    } catch (error) {
      if (!(error instanceof RequestError)) return;
      if (this.submittedTurnId.value === fields.turnId) this.submittedTurnId.value = undefined;
      const isStale = error.code === "STALE_TURN" || error.code === "STALE_VERSION";
      showToast(isStale ? t("turnOver") : formatError(error));
      if (isStale) this.syncOnce();
    }
    if (pendingAction.value === fields) pendingAction.value = null;
  }

  /** Resolves when the keyframes that are queued at the time of the call have been displayed. */
  waitForPlayback(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, this.scheduler.getRemainingMs()));
  }

  /** Shortens the queued playback for a turn that the player has in `other`, and waits for it. */
  finishPlaybackBeforeTurn(other: Room): Promise<void> {
    this.scheduler.compressForTurn((other.viewState.value.table?.clock?.endsAt ?? 0) - Date.now());
    return this.waitForPlayback();
  }

  close(): void {
    this.scheduler.stopPlayback();
  }

  /** A tournament vacates a seat when the hand ends on the server, so the seat is displayed until the hand ends here. */
  private async applyRoomSnapshot(next: RoomSnapshot): Promise<void> {
    this.latestSnapshot = next;
    const isVacated = ({ userId }: Seat) => !next.seats.some((seat) => seat.userId === userId);
    if (next.tournament && this.snapshot.value.seats.some(isVacated)) await this.waitForPlayback();
    if (next.stateVersion >= this.snapshot.value.stateVersion) this.snapshot.value = next;
  }

  private showChatMessage(entry: ChatEntry): void {
    this.chat.addEntries([entry]);
    const seat = this.snapshot.value.seats.find(({ userId }) => userId === entry.userId);
    if (seat) showSeatBubble(seat.seatId, entry.text);
    if (entry.userId !== this.userId) announceText(`${entry.displayName}: ${entry.text}`);
  }

  /** Loads `earlierLog`. `handNumber` comes from the first status, which follows the first snapshot. */
  private async loadEarlierLog(handNumber: number): Promise<void> {
    const { table, winners } = this.latestState;
    const wasSettled = table?.pot === 0 && !winners;
    const lastHandNumber = wasSettled ? handNumber : handNumber - 1;
    if (lastHandNumber > 0) this.earlierLog.value = await fetchEarlierLog(this.id, lastHandNumber);
  }

  private applyUpdate(update: Update): void {
    const seatId = this.ownSeat.value?.seatId;
    this.enqueueKeyframes(buildKeyframes(this.latestState, update, this.latestSnapshot, seatId));
    if (!update.isComplete && update.snapshot.pot > 0) this.requestSync({ history: true }).catch(() => {});
  }

  private enqueueKeyframes(keyframes: Keyframe[]): void {
    this.latestState = keyframes.at(-1)?.viewState ?? this.latestState;
    // Delays are skipped in a hidden tab, whose throttled timers would postpone the turn alert.
    this.scheduler.enqueueKeyframes(keyframes, document.hidden);
  }

  private applyViewState(viewState: MatchViewState): void {
    batch(() => {
      this.viewState.value = viewState;
      const preAction = this.preAction.value;
      if (!preAction || !viewState.table) return;
      const turn = this.turn.value;
      if (turn || !isPreActionValid(preAction, viewState.table, this.callAmount.value))
        this.preAction.value = undefined;
      const action = turn && resolvePreAction(preAction, viewState.table, turn);
      if (action) this.submitAction(action);
    });
  }

  private syncOnce(): void {
    if (this.isSyncing) return;
    this.isSyncing = true;
    const clearSyncing = () => {
      this.isSyncing = false;
    };
    // Errors are ignored: after a timeout the socket reconnects, which also delivers new snapshots.
    this.requestSync().then(clearSyncing, clearSyncing);
  }

  private async requestSync(fields?: RequestFields) {
    // A spectator may not sync. Its `room.watch` returns the history, and each input ends with a complete snapshot.
    if (this.isWatching) return;
    const { matchId } = this.snapshot.value;
    await this.sendRequest("sync.request", {
      matchId,
      lastKnownVersion: this.versions.latestVersion,
      ...fields,
    });
  }
}
