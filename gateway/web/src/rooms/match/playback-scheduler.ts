import type { Keyframe, MatchViewState } from "./view-state";

/** The maximum lag of the display behind the server: enough for two full run-outs and their showdown. */
const MAX_LAG_MS = 14_000;
/** The fraction of the player's remaining turn time that queued keyframes may consume. */
const MAX_CLOCK_FRACTION = 0.2;

/** Emits each keyframe for its `durationMs`, and compresses the delays if the lag would exceed the limits above. */
export class PlaybackScheduler {
  private queue: { viewState: MatchViewState; dueAt: number }[] = [];
  /** The time, in Unix milliseconds, at which the last queued keyframe's duration ends. */
  private queueEndsAt = 0;
  private lastViewState?: MatchViewState;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onViewState: (viewState: MatchViewState) => void) {}

  enqueueKeyframes(keyframes: Keyframe[], skipDelays = false): void {
    const now = Date.now();
    for (const { viewState, durationMs } of keyframes) {
      // An update to a settled hand, such as a new ledger, is emitted together with the previous keyframe, unless
      // its status would replace the result in the dock.
      const hasSameWinners =
        viewState.winners !== undefined && viewState.winners === this.lastViewState?.winners;
      const sharesPreviousSlot = hasSameWinners && viewState.status?.state === "playing";
      const dueAt = sharesPreviousSlot ? (this.queue.at(-1)?.dueAt ?? now) : Math.max(now, this.queueEndsAt);
      this.queue.push({ viewState, dueAt });
      this.queueEndsAt = Math.max(this.queueEndsAt, dueAt + durationMs);
      this.lastViewState = viewState;
    }
    const clock = this.lastViewState?.turn && this.lastViewState.table?.clock;
    const lagBudgetMs = clock ? (clock.endsAt - now) * MAX_CLOCK_FRACTION : Infinity;
    this.compressDelays(now, skipDelays ? 0 : Math.max(0, Math.min(MAX_LAG_MS, lagBudgetMs)));
    this.emitDueState();
  }

  /** Returns the time until all queued keyframes have been displayed for their durations. */
  getRemainingMs(): number {
    return Math.max(0, this.queueEndsAt - Date.now());
  }

  /** Scales all delays by the same ratio, so that `getRemainingMs` is at most the share of `turnMs` that playback may use. */
  compressForTurn(turnMs: number): void {
    const now = Date.now();
    const ratio = Math.min(
      1,
      (Math.max(0, turnMs) * MAX_CLOCK_FRACTION) / Math.max(1, this.getRemainingMs()),
    );
    for (const item of this.queue) item.dueAt = now + (item.dueAt - now) * ratio;
    this.queueEndsAt = now + (this.queueEndsAt - now) * ratio;
    this.emitDueState();
  }

  stopPlayback(): void {
    clearTimeout(this.timer);
    this.queue = [];
  }

  /** Scales all delays by the same ratio, so that the last keyframe is due within `limitMs`. */
  private compressDelays(now: number, limitMs: number): void {
    const lagMs = (this.queue.at(-1)?.dueAt ?? now) - now;
    if (lagMs <= limitMs) return;
    const ratio = limitMs / lagMs;
    for (const item of this.queue) item.dueAt = now + (item.dueAt - now) * ratio;
    this.queueEndsAt -= lagMs * (1 - ratio);
  }

  private emitDueState(): void {
    clearTimeout(this.timer);
    const lastDueIndex = this.queue.findLastIndex((item) => item.dueAt <= Date.now());
    const latest = this.queue.splice(0, lastDueIndex + 1).at(-1);
    const next = this.queue[0];
    if (next) this.timer = setTimeout(() => this.emitDueState(), next.dueAt - Date.now());
    if (latest) this.onViewState(latest.viewState);
  }
}
