import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatAccessibleText } from "../hand/describe";
import { HandLog } from "../hand/HandLog";
import { InlineCards } from "../table/Card";
import { Table } from "../table/Table";
import { Button, IconButton } from "../ui/Button";
import { Slider } from "../ui/fields";
import { Empty } from "../ui/states";
import { useKeys } from "../ui/useKeys";
import { buildFrames, type ReplayHand } from "./frames";
import { t } from "./strings";
import "./replay.css";

const STEP_MS = 1000;
const RESULT_MS = 2500;
const SPEEDS = [1, 2, 4];

interface ReplayerProps {
  hands: ReplayHand[];
  heroSeat?: number;
  /** Renders a chart above the log. `hand` is the 0-based index of the current hand. */
  renderChart?: (hand: number, goToHand: (hand: number) => void) => ComponentChildren;
}

/** Replays finished hands, controlled by buttons, a slider or keys (arrows for steps, [ and ] for hands). */
export function Replayer({ hands, heroSeat, renderChart }: ReplayerProps) {
  const root = useRef<HTMLDivElement>(null);
  // `step` is clamped to `lastStep`, so Infinity selects a hand's last frame before its frames are built.
  const [position, setPosition] = useState({ hand: 0, step: 0 });
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);

  const hand = hands[position.hand];
  const frames = useMemo(() => (hand ? buildFrames(hand) : []), [hand]);
  const lastStep = frames.length - 1;
  const step = Math.min(position.step, lastStep);
  const isAtEnd = step === lastStep && position.hand === hands.length - 1;

  const seekTo = (index: number, stepIndex = 0) =>
    hands[index] && setPosition({ hand: index, step: stepIndex });
  const stepForward = () => (step < lastStep ? seekTo(position.hand, step + 1) : seekTo(position.hand + 1));
  const stepBack = () => (step > 0 ? seekTo(position.hand, step - 1) : seekTo(position.hand - 1, Infinity));
  const goToNextHand = () =>
    hands[position.hand + 1] ? seekTo(position.hand + 1) : seekTo(position.hand, lastStep);
  const goToPreviousHand = () => seekTo(step > 0 ? position.hand : position.hand - 1);
  const togglePlaying = () => {
    if (isAtEnd) seekTo(0);
    setPlaying(!isPlaying);
  };

  useKeys(root, { arrowright: stepForward, arrowleft: stepBack, "]": goToNextHand, "[": goToPreviousHand });
  useEffect(() => {
    if (!isPlaying) return;
    if (isAtEnd) return setPlaying(false);
    const timer = setTimeout(stepForward, (step === lastStep ? RESULT_MS : STEP_MS) / speed);
    return () => clearTimeout(timer);
  }, [isPlaying, position, speed]);

  const frame = frames[step];
  if (!frame) return <Empty title={t("empty")} />;
  const currentLines = frame.log.slice(frames[step - 1]?.log.length);
  const accessibleText = currentLines.map(formatAccessibleText).join(". ");

  return (
    <div class="replayer" ref={root}>
      <div class="replay-table">
        <Table label={t("table")} view={{ ...frame.view, heroSeat }} />
        {hands.length > 1 && <p class="replay-title small muted">{hand?.title}</p>}
      </div>
      <div class="replay-controls">
        <p class="replay-line" aria-hidden="true">
          {currentLines
            .filter(({ kind }) => kind !== "heading")
            .map(({ text, cards }, index) => (
              <span key={index}>
                {index > 0 && " · "}
                {text} {cards && <InlineCards cards={cards} />}
              </span>
            ))}
        </p>
        <Slider
          label={t("step")}
          value={step}
          max={lastStep}
          valueText={accessibleText}
          onChange={(stepIndex) => seekTo(position.hand, stepIndex)}
        />
        <div class="row">
          <IconButton
            icon="first"
            label={t(hands.length > 1 ? "previousHand" : "toStart")}
            onClick={goToPreviousHand}
          />
          <IconButton icon="back" label={t("stepBack")} onClick={stepBack} />
          <IconButton
            tone="primary"
            icon={isPlaying ? "pause" : "play"}
            label={t(isPlaying ? "pause" : "play")}
            onClick={togglePlaying}
          />
          <IconButton icon="forward" label={t("stepForward")} onClick={stepForward} />
          <IconButton icon="last" label={t(hands.length > 1 ? "nextHand" : "toEnd")} onClick={goToNextHand} />
          <Button
            tone="quiet"
            class="square"
            aria-label={t("speed", { speed })}
            onClick={() => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1)}
          >
            {speed}×
          </Button>
        </div>
        <p class="sr-only" aria-live="polite">
          {accessibleText}
        </p>
      </div>
      <div class="replay-side">
        {renderChart?.(position.hand, seekTo)}
        <HandLog label={t("log")} lines={frame.log} />
      </div>
    </div>
  );
}
