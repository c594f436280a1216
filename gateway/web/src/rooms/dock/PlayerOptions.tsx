import { Toggle } from "../../ui/fields";
import type { Settings } from "../../wire/rooms";
import type { Room } from "../room";
import { t } from "./strings";

const OPT_IN_RULES = ["straddle", "runItTwice"] as const;

export const PLAYER_OPTIONS_TITLE = t("optionsTitle");

export const hasPlayerOptions = ({ straddle, runItTwice, timeBankMs }: Settings): boolean =>
  Boolean(straddle || runItTwice || timeBankMs);

/** The toggles of the enabled house rules that need the player's opt-in, and the player's time bank. */
export function PlayerOptions({ room }: { room: Room }) {
  const { settings } = room.snapshot.value;
  const ledgerRow = room.ownLedgerRow.value;
  const timeBankMs = ledgerRow ? (ledgerRow.timeBankMs ?? 0) : settings.timeBankMs;
  return (
    <>
      {OPT_IN_RULES.filter((rule) => settings[rule]).map((rule) => (
        <Toggle
          key={rule}
          hint={t(rule === "straddle" ? "straddleHint" : "runItTwiceHint")}
          checked={Boolean(room.ownSeat.value?.[rule])}
          onChange={(enabled) => room.sendCommand(`game.${rule}`, { enabled })}
        >
          {t(rule)}
        </Toggle>
      ))}
      {settings.timeBankMs > 0 && (
        <div>
          {t("timeBank", {
            seconds: Math.ceil(timeBankMs / 1000),
            total: Math.ceil(settings.timeBankMs / 1000),
          })}
          <p class="muted small">{t("timeBankHint")}</p>
        </div>
      )}
    </>
  );
}
