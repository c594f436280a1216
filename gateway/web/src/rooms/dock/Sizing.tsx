import { useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Slider } from "../../ui/fields";
import { formatChips } from "../../ui/format";
import { useKeys } from "../../ui/useKeys";
import type { PrivateSnapshot, RaiseBounds } from "../../wire/rooms";
import { buildPresets, buildSliderValues } from "../match/raise-amounts";
import { shortcuts } from "../preferences";
import { t } from "./strings";
import "./sizing.css";

interface SizingProps {
  turn: PrivateSnapshot;
  range: RaiseBounds;
  /** The minimum rounding unit of the slider's values. */
  unit: number;
  /** NaN if the input is empty or not a number. */
  amount: number;
  isValid: boolean;
  onChange: (amount: number) => void;
}

/** Raise amount controls: preset buttons, a slider and a number input. */
export function Sizing({ turn, range, unit, amount, isValid, onChange }: SizingProps) {
  const root = useRef<HTMLDivElement>(null);
  const presets = buildPresets(turn, range);
  const sliderValues = buildSliderValues(range, unit);
  const keys = {
    ...Object.fromEntries(presets.map((preset) => [preset.key, () => onChange(preset.amount)])),
    arrowup: () => onChange(sliderValues.find((value) => value > amount) ?? range.max),
    arrowdown: () => onChange(sliderValues.findLast((value) => value < amount) ?? range.min),
  };
  useKeys(root, shortcuts.value ? keys : {});

  return (
    <div class="sizing" ref={root}>
      <div class="presets">
        {presets.map((preset) => (
          <Button
            key={preset.key}
            small
            aria-pressed={preset.amount === amount}
            onClick={() => onChange(preset.amount)}
          >
            {preset.label}
          </Button>
        ))}
      </div>
      <Slider
        label={t("raiseSize")}
        value={Math.max(
          0,
          sliderValues.findLastIndex((value) => value <= amount),
        )}
        max={sliderValues.length - 1}
        valueText={formatChips(amount || 0)}
        onChange={(value) => onChange(sliderValues[value] ?? range.min)}
      />
      <input
        class="input"
        type="number"
        inputMode="numeric"
        aria-label={t("raiseAmount")}
        aria-invalid={!isValid}
        min={range.min}
        max={range.max}
        value={Number.isNaN(amount) ? "" : amount}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
