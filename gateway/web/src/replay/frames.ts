import { applyStep } from "../hand/apply-step";
import { describeStep, type LogLine } from "../hand/describe";
import type { Step } from "../hand/steps";
import type { SeatView, TableView } from "../table/view";

export interface ReplayHand {
  /** Unique among the hands shown on one page. */
  key: string;
  /** Such as "Hand 12". */
  title: string;
  buttonSeat: number;
  /** Stacks are before the blinds. Hidden hole cards are [null, null]. */
  seats: SeatView[];
  steps: Step[];
}

export interface Frame {
  view: TableView;
  /** The log lines of all steps up to this frame. */
  log: LogLine[];
}

/** Returns one frame with the antes and blinds posted, then one for each later step. */
export function buildFrames(hand: ReplayHand): Frame[] {
  const { key: handKey, seats, buttonSeat } = hand;
  let frame: Frame = {
    view: { handKey, seats, buttonSeat, board: [], pot: 0 },
    log: [{ text: hand.title, kind: "heading" }],
  };
  const frames: Frame[] = [];
  for (const step of hand.steps) {
    if (step.kind !== "ante" && step.kind !== "post" && step.kind !== "dead") {
      frames.push({
        ...frame,
        view: { ...frame.view, actorSeat: step.kind === "action" ? step.seat : undefined },
      });
    }
    frame = { view: applyStep(frame.view, step), log: [...frame.log, ...describeStep(frame.view, step)] };
  }
  return [...frames, frame];
}
