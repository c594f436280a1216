import { useRef, useState } from "preact/hooks";
import { SHOWDOWN_MS } from "../../rooms/match/keyframes";
import { ensureNickname, NicknameField } from "../../rooms/screens/nickname";
import { formatDuration } from "../../rooms/settings/summary";
import { needsNickname } from "../../rooms/spectators/anonymous";
import { Form } from "../../ui/Form";
import { Field, Select, Toggle } from "../../ui/fields";
import { MaxSeats } from "../../wire/rooms";
import { type Level, MaxNameLength, type Settings, type Structure } from "../../wire/tournament";
import { createCommandSender, createTournament } from "../api";
import { buildLobbyPath } from "../links";
import { buildFirstLevel, LevelEditor, MINUTE_MS } from "./LevelEditor";
import { parsePayouts } from "./payouts";
import { t } from "./strings";

const MAX_AMOUNT = 100_000_000;
const DEFAULT_START_STACK = 10_000;
const STRUCTURES = ["standard", "turbo", "deep", "custom"] as const;

const convertMinutes = (values: number[]) => values.map((minutes) => minutes * MINUTE_MS);
const convertSeconds = (values: number[]) => values.map((seconds) => seconds * 1000);

/** The options of each numeric select. The value 0 is displayed as "None". */
const SELECTS = {
  seatsPerTable: { values: Array.from({ length: MaxSeats - 1 }, (_, index) => index + 2), format: String },
  blindLevelMs: {
    values: convertMinutes([1, 2, 3, 5, 8, 10, 12, 15, 20, 30, 45, 60]),
    format: formatDuration,
  },
  actionTimeoutMs: { values: convertSeconds([10, 15, 20, 30, 45, 60, 120]), format: formatDuration },
  timeBankMs: { values: convertSeconds([0, 15, 30, 60, 120]), format: formatDuration },
  breakEveryLevels: {
    values: [0, 2, 3, 4, 5, 6, 8, 10],
    format: (count: number) => t("everyLevels", { count }),
  },
  breakMs: { values: convertMinutes([2, 3, 5, 10, 15, 20, 30, 60]), format: formatDuration },
  lateRegistrationLevels: {
    values: [0, 1, 2, 3, 4, 5, 6, 8, 10, 12],
    format: (count: number) => t("levelCount", { count }),
  },
  maxReentries: { values: [0, 1, 2, 3, 5, 9], format: String },
};

const DEFAULT_DRAFT = {
  seatsPerTable: MaxSeats,
  blindLevelMs: 10 * MINUTE_MS,
  actionTimeoutMs: 30_000,
  timeBankMs: 0,
  breakEveryLevels: 0,
  breakMs: 5 * MINUTE_MS,
  lateRegistrationLevels: 0,
  maxReentries: 0,
  bigBlindAnte: false,
  chat: true,
  spectators: true,
};

export function CreateForm() {
  const root = useRef<HTMLDivElement>(null);
  const [draft, setDraft] = useState(DEFAULT_DRAFT);
  const [structure, setStructure] = useState("standard");
  const [levels, setLevels] = useState<Level[]>([]);
  const [isDirectorPlaying, setDirectorPlaying] = useState(true);
  const isCustom = structure === "custom";

  function selectStructure(value: string): void {
    setStructure(value);
    const startStack = root.current?.querySelector<HTMLInputElement>("[name=startStack]")?.valueAsNumber;
    if (value === "custom" && levels.length === 0)
      setLevels([buildFirstLevel(startStack || DEFAULT_START_STACK)]);
  }

  /** Throws the translated equivalent of the error with which the server would reject the settings. */
  function buildSettings(getField: (name: string) => string): Settings {
    const payouts = parsePayouts(getField("payouts"));
    if (!payouts) throw new Error(t("invalidPayouts"));
    const invalidIndex = isCustom ? levels.findIndex((level) => level.smallBlind > level.bigBlind) : -1;
    if (invalidIndex >= 0) throw new Error(t("invalidLevel", { level: invalidIndex + 1 }));
    return {
      ...draft,
      ...(isCustom ? { levels } : { structure: structure as Structure }),
      breakMs: draft.breakEveryLevels && draft.breakMs,
      maxReentries: draft.lateRegistrationLevels && draft.maxReentries,
      startStack: Number(getField("startStack")),
      buyIn: Number(getField("buyIn")),
      payouts,
      showdownMs: SHOWDOWN_MS,
    };
  }

  async function submitForm(getField: (name: string) => string) {
    const settings = buildSettings(getField);
    await ensureNickname(getField);
    const { code } = (await createTournament(getField("name").trim(), settings)).tournament;
    // If the registration fails, the lobby offers it again. A second submission would create a second tournament.
    if (isDirectorPlaying) await createCommandSender(code)("register").catch(() => {});
    location.assign(buildLobbyPath(code));
  }

  const renderSelect = (name: keyof typeof SELECTS) => (
    <Select
      label={t(`label.${name}`)}
      name={name}
      defaultValue={draft[name]}
      options={SELECTS[name].values.map((value) => [value, value ? SELECTS[name].format(value) : t("none")])}
      onChange={(value) => setDraft({ ...draft, [name]: Number(value) })}
    />
  );
  const renderToggle = (name: "bigBlindAnte" | "chat" | "spectators") => (
    <Toggle checked={draft[name]} onChange={(checked) => setDraft({ ...draft, [name]: checked })}>
      {t(`label.${name}`)}
    </Toggle>
  );

  return (
    <div ref={root}>
      <Form submit={t("submit")} onSubmit={submitForm}>
        <Field label={t("label.name")} name="name" maxLength={MaxNameLength} autocomplete="off" required />
        {needsNickname.value && <NicknameField />}
        <div class="option-fields">
          <Field
            label={t("label.startStack")}
            name="startStack"
            type="number"
            min={2}
            max={MAX_AMOUNT}
            defaultValue={DEFAULT_START_STACK}
            required
          />
          {renderSelect("seatsPerTable")}
          <Select
            label={t("label.structure")}
            name="structure"
            defaultValue={structure}
            options={STRUCTURES.map((name) => [name, t(`structure.${name}`)])}
            onChange={selectStructure}
          />
          {renderSelect("blindLevelMs")}
        </div>
        {isCustom && (
          <LevelEditor levels={levels} defaultDurationMs={draft.blindLevelMs} onChange={setLevels} />
        )}
        <Field
          label={t("label.buyIn")}
          hint={t("buyInHint")}
          name="buyIn"
          type="number"
          min={0}
          max={MAX_AMOUNT}
        />
        <Toggle checked={isDirectorPlaying} onChange={setDirectorPlaying} hint={t("directorHint")}>
          {t("directorPlays")}
        </Toggle>
        <details class="more">
          <summary>{t("moreOptions")}</summary>
          <div class="stack">
            <div class="option-fields">
              {renderSelect("actionTimeoutMs")}
              {renderSelect("timeBankMs")}
            </div>
            <div class="option-fields">
              {renderSelect("breakEveryLevels")}
              {draft.breakEveryLevels > 0 && renderSelect("breakMs")}
            </div>
            <div class="option-fields">
              {renderSelect("lateRegistrationLevels")}
              {draft.lateRegistrationLevels > 0 && renderSelect("maxReentries")}
            </div>
            <Field
              label={t("label.payouts")}
              hint={t("payoutsHint")}
              name="payouts"
              placeholder="50, 30, 20"
              autocomplete="off"
            />
            {renderToggle("bigBlindAnte")}
            {renderToggle("chat")}
            {renderToggle("spectators")}
          </div>
        </details>
      </Form>
    </div>
  );
}
