import { Button, IconButton } from "../../ui/Button";
import type { Level } from "../../wire/tournament";
import { t } from "./strings";

const MAX_LEVELS = 100;
const MAX_BLIND = 100_000_000_000;
export const MINUTE_MS = 60_000;

/** `unit` converts the displayed number to the field's value. */
const COLUMNS = [
  { name: "smallBlind", unit: 1, min: 1, max: MAX_BLIND },
  { name: "bigBlind", unit: 1, min: 1, max: MAX_BLIND },
  { name: "ante", unit: 1, min: 0, max: MAX_BLIND },
  { name: "durationMs", unit: MINUTE_MS, min: 1, max: 1440 },
  { name: "breakMs", unit: MINUTE_MS, min: 0, max: 1440 },
] as const;

/** Returns a first level at which `startStack` is about 100 big blinds. */
export function buildFirstLevel(startStack: number): Level {
  const smallBlind = Math.max(1, Math.round(startStack / 200));
  return { smallBlind, bigBlind: 2 * smallBlind };
}

const doubleLevel = ({ smallBlind, bigBlind, ante, durationMs }: Level): Level => ({
  smallBlind: 2 * smallBlind,
  bigBlind: 2 * bigBlind,
  ante: ante && 2 * ante,
  durationMs,
});

interface LevelEditorProps {
  levels: Level[];
  /** The duration of a level whose own is blank. */
  defaultDurationMs: number;
  onChange: (levels: Level[]) => void;
}

export function LevelEditor({ levels, defaultDurationMs, onChange }: LevelEditorProps) {
  return (
    <div class="stack tight">
      <table class="level-editor" aria-label={t("structure.custom")}>
        <thead>
          <tr>
            {COLUMNS.map(({ name }) => (
              <th key={name} scope="col">
                {t(`column.${name}`)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {levels.map((level, index) => (
            <tr key={index}>
              {COLUMNS.map(({ name, unit, min, max }) => (
                <td key={name}>
                  <input
                    class="input"
                    type="number"
                    inputMode="numeric"
                    aria-label={t("cellLabel", { level: index + 1, column: t(`column.${name}`) })}
                    min={min}
                    max={max}
                    required={name === "smallBlind" || name === "bigBlind"}
                    placeholder={name === "durationMs" ? String(defaultDurationMs / unit) : undefined}
                    value={(level[name] ?? 0) / unit || ""}
                    onInput={(event) =>
                      onChange(
                        levels.with(index, {
                          ...level,
                          [name]: Number(event.currentTarget.value) * unit || undefined,
                        }),
                      )
                    }
                  />
                </td>
              ))}
              <td>
                <IconButton
                  icon="close"
                  label={t("deleteLevel", { level: index + 1 })}
                  disabled={levels.length === 1}
                  onClick={() => onChange(levels.toSpliced(index, 1))}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Button
        icon="plus"
        small
        disabled={levels.length >= MAX_LEVELS}
        onClick={() => onChange([...levels, ...levels.slice(-1).map(doubleLevel)])}
      >
        {t("addLevel")}
      </Button>
      <p class="muted small">{t("customHint")}</p>
    </div>
  );
}
