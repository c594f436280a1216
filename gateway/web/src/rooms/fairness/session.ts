import { computed, effect, type ReadonlySignal, untracked } from "@preact/signals";
import type { Room } from "../room";
import { DealTracker } from "./deal-tracker";
import { getVerdict, parseHandNumber } from "./hand-record";
import { ProofChecker } from "./proof-checker";
import { RecordStore } from "./record-store";
import { SecretPool } from "./secret-pool";
import { listBoardCards } from "./shown-cards";

const store = new RecordStore();
const checker = new ProofChecker(store);
const secrets = new SecretPool();
secrets.restoreSecrets();
addEventListener("pagehide", () => secrets.saveSecrets());
addEventListener("pageshow", () => secrets.restoreSecrets());

/** Runs a DealTracker for `room`, and exposes the results that may be displayed. */
export class FairnessSession {
  readonly tracker: DealTracker;
  readonly stop;

  /** The user's records in all rooms, oldest first, except those that would disclose how the displayed hand ends. */
  private readonly displayableRecords = computed(() => {
    const { table } = this.room.viewState.value;
    const lastShown = parseHandNumber(table?.handKey) - (table?.pot ? 1 : 0);
    const isLagging = lastShown < this.tracker.lastEndedHandNumber.value;
    return store
      .listRecords(this.room.userId)
      .filter(({ roomId, handNumber }) => !isLagging || roomId !== this.room.id || handNumber <= lastShown);
  });
  /** This room's hands that have a result, newest first. */
  readonly results = computed(() =>
    this.displayableRecords.value
      .filter((record) => record.roomId === this.room.id && getVerdict(record).status !== "pending")
      .sort((a, b) => b.handNumber - a.handNumber),
  );
  /** The latest failed hand of this room, or else its latest result. */
  readonly primaryResult = computed(
    () => this.results.value.find(({ failure }) => failure) ?? this.results.value[0],
  );
  /** The failed hands whose alarm is not dismissed. A check may finish after Play again has changed the room. */
  readonly alarms = computed(() =>
    this.displayableRecords.value.filter(({ failure, isAlarmDismissed }) => failure && !isAlarmDismissed),
  );

  /** `isLive` is false while the socket is closed or is rejoining the room. */
  constructor(
    readonly room: Room,
    isLive: ReadonlySignal<boolean>,
  ) {
    const tracker = new DealTracker(room, store, secrets, checker);
    this.tracker = tracker;
    const ownSeatId = computed(() => room.ownSeat.value?.seatId);
    const disposers = [
      isLive.subscribe((isConnected) => {
        if (!isConnected) return tracker.handleDisconnect();
        store.loadRecords();
        // `isLive` is also true between `session.ready` and the start of the rejoin, which are in one task.
        queueMicrotask(() => isLive.peek() && tracker.commitIfNeeded());
        tracker.checkFinishedHands();
      }),
      ownSeatId.subscribe(() => tracker.commitIfNeeded()),
      // Rabbit cards arrive in an ack, not in a broadcast, so they are read from the view.
      effect(() => {
        const { handKey, board, rabbitCards } = room.view.value;
        if (handKey && rabbitCards)
          untracked(() => tracker.recordCards(handKey, listBoardCards("rabbit", rabbitCards, board.length)));
      }),
    ];
    this.stop = () => {
      for (const dispose of disposers) dispose();
    };
  }

  dismissAlarms(): void {
    for (const record of this.alarms.value) store.updateRecord(record, { isAlarmDismissed: true });
  }
}
