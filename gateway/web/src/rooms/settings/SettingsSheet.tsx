import { useId, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Form } from "../../ui/Form";
import { Select, Toggle } from "../../ui/fields";
import { formatChips, isolateBidi } from "../../ui/format";
import { MaxSeats, MaxStartStack, type Seat, type Settings } from "../../wire/rooms";
import { closeDialog } from "../dialogs/open";
import type { Room } from "../room";
import { buildPreset, diffSettings, findPreset, PRESET_NAMES } from "./presets";
import { t } from "./strings";
import { formatDuration } from "./summary";

const ACTION_TIMEOUTS_MS = [10, 15, 20, 30, 45, 60, 120, 300].map((seconds) => seconds * 1000);
const BLIND_LEVELS_MS = [0, 3, 5, 10, 15, 20, 30, 60].map((minutes) => minutes * 60_000);
const TIME_BANKS_MS = [0, 15, 30, 60, 120, 300].map((seconds) => seconds * 1000);
const BOMB_POT_INTERVALS = [0, 3, 5, 10, 15, 20, 30];

type AmountName = "startStack" | "smallBlind" | "bigBlind" | "minBuyIn" | "maxBuyIn" | "ante";
type SelectName = "maxSeats" | "actionTimeoutMs" | "blindLevelMs" | "timeBankMs" | "bombPotEvery";
type ToggleName = { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];

/** The server reports buy-in limits that follow `startStack` as its value. The form has them as 0, a blank field. */
function buildDraft(settings: Settings): Settings {
  const { startStack, minBuyIn, maxBuyIn } = settings;
  return minBuyIn === startStack && maxBuyIn === startStack
    ? { ...settings, minBuyIn: 0, maxBuyIn: 0 }
    : settings;
}

/** Throws the translated equivalent of the error with which the server would reject `draft`. */
function validateDraft(draft: Settings, seats: Seat[]): void {
  const [minBuyIn, maxBuyIn] = [draft.minBuyIn || draft.startStack, draft.maxBuyIn || draft.startStack];
  if (draft.smallBlind > draft.bigBlind) throw new Error(t("smallBlindTooLarge"));
  if (draft.startStack < draft.bigBlind) throw new Error(t("startStackTooSmall"));
  if (minBuyIn < draft.bigBlind) throw new Error(t("minBuyInTooSmall"));
  if (minBuyIn > maxBuyIn) throw new Error(t("minBuyInTooLarge"));
  const seat = seats.find(({ seatId }) => seatId >= draft.maxSeats);
  if (seat)
    throw new Error(t("seatOutOfRange", { name: isolateBidi(seat.displayName), seat: seat.seatId + 1 }));
}

/** The room's settings: a form for the host, before and during the match, and read-only for everyone else. */
export function SettingsSheet({ room }: { room: Room }) {
  const { settings, seats, minPlayers, matchId } = room.snapshot.value;
  const isEditable = room.isHost.value && room.viewState.value.status?.state !== "ended";
  const [edits, setEdits] = useState<Partial<Settings>>({});
  const [isExpanded, setExpanded] = useState(false);
  const idPrefix = useId();
  const saved = buildDraft(settings);
  const draft = { ...saved, ...edits };
  const activePreset = findPreset(draft);
  const updateDraft = (change: Partial<Settings>) => setEdits((previous) => ({ ...previous, ...change }));
  const seatCounts = Array.from({ length: MaxSeats }, (_, index) => index + 1).filter(
    (count) => count >= Math.max(minPlayers, seats.length),
  );

  async function saveSettings() {
    validateDraft(draft, seats);
    const change = { ...diffSettings(saved, draft), minBuyIn: draft.minBuyIn, maxBuyIn: draft.maxBuyIn };
    await room.sendRequest(matchId ? "game.configure" : "room.configure", { settings: change });
    closeDialog();
  }

  /** A field with a `placeholder` is optional, and is blank for 0. */
  const renderAmount = (name: AmountName, placeholder?: string) => (
    <div class="field">
      <label for={idPrefix + name}>{t(`label.${name}`)}</label>
      <input
        id={idPrefix + name}
        class="input"
        type="number"
        inputMode="numeric"
        min={placeholder ? 0 : 1}
        max={MaxStartStack}
        required={!placeholder}
        placeholder={placeholder}
        value={draft[name] || ""}
        onInput={(event) => updateDraft({ [name]: Number(event.currentTarget.value) })}
      />
    </div>
  );
  /** The current value is always an option, because a server default or another client may set any value. */
  const renderSelect = (name: SelectName, values: number[], formatValue: (value: number) => string) => (
    <Select
      label={t(`label.${name}`)}
      name={name}
      defaultValue={draft[name]}
      options={[...new Set([...values, saved[name], draft[name]])]
        .sort((a, b) => a - b)
        .map((value) => [
          value,
          value === 0 ? t(name === "timeBankMs" ? "none" : "never") : formatValue(value),
        ])}
      onChange={(value) => updateDraft({ [name]: Number(value) })}
    />
  );
  const renderToggle = (name: ToggleName) => (
    <Toggle
      checked={draft[name]}
      hint={t(`hint.${name}`)}
      onChange={(checked) => updateDraft({ [name]: checked })}
    >
      {t(`label.${name}`)}
    </Toggle>
  );

  const stakeFields = (
    <div class="settings">
      {renderAmount("startStack")}
      {renderSelect("maxSeats", seatCounts, String)}
      {renderAmount("smallBlind")}
      {renderAmount("bigBlind")}
      {renderSelect("actionTimeoutMs", ACTION_TIMEOUTS_MS, formatDuration)}
      {renderSelect("blindLevelMs", BLIND_LEVELS_MS, (ms) => t("every", { duration: formatDuration(ms) }))}
    </div>
  );
  const optionFields = (
    <>
      <h3 class="eyebrow">{t("buyIns")}</h3>
      <div class="option-fields">
        {renderAmount("minBuyIn", formatChips(draft.startStack))}
        {renderAmount("maxBuyIn", formatChips(draft.startStack))}
      </div>
      {renderToggle("joinApproval")}
      <h3 class="eyebrow">{t("houseRules")}</h3>
      <div class="option-fields">
        {renderAmount("ante", t("none"))}
        {renderSelect("timeBankMs", TIME_BANKS_MS, formatDuration)}
      </div>
      {renderSelect("bombPotEvery", BOMB_POT_INTERVALS, (count) => t("everyHands", { count }))}
      {draft.ante > 0 && renderToggle("bigBlindAnte")}
      {renderToggle("straddle")}
      {renderToggle("runItTwice")}
      {renderToggle("rabbitHunt")}
      <h3 class="eyebrow">{t("chatAndSpectators")}</h3>
      {renderToggle("chat")}
      {renderToggle("spectators")}
    </>
  );

  if (!isEditable) {
    return (
      <fieldset class="stack" disabled>
        {stakeFields}
        {renderToggle("rebuys")}
        {optionFields}
      </fieldset>
    );
  }
  return (
    <Form submit={t("save")} onSubmit={saveSettings}>
      <div class="stack tight">
        <fieldset class="rule-presets" aria-label={t("presets")}>
          {PRESET_NAMES.map((name) => (
            <Button
              key={name}
              small
              aria-pressed={name === activePreset}
              onClick={() => updateDraft(buildPreset(name, draft))}
            >
              {t(`preset.${name}`)}
            </Button>
          ))}
        </fieldset>
        <p class="muted small">
          {t(`description.${activePreset ?? "custom"}`)} {matchId && t("appliesFromNextHand")}
        </p>
      </div>
      {stakeFields}
      {renderToggle("rebuys")}
      {isExpanded ? (
        optionFields
      ) : (
        <Button small icon="settings" onClick={() => setExpanded(true)}>
          {t("moreOptions")}
        </Button>
      )}
    </Form>
  );
}
