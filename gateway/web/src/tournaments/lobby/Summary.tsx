import { Panel, Stat, Stats } from "../../dash/components";
import { formatBlinds, formatDuration } from "../../rooms/settings/summary";
import { formatChips, formatCountdown } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import type { Settings } from "../../wire/tournament";
import type { TournamentState } from "../api";
import { isOver, useBlindClock } from "../blind-clock";
import { describeWinner, formatLevelBlinds, formatLevelName } from "../describe";
import { listStatistics } from "../statistics";
import { t } from "./strings";

export function Summary({ state }: { state: TournamentState }) {
  const { tournament } = state;
  const clock = useBlindClock(state);
  return (
    <>
      {tournament.state === "finished" && (
        <div class="podium">
          <Icon name="trophy" />
          <strong>{describeWinner(tournament)}</strong>
        </div>
      )}
      <Stats>
        {!isOver(tournament) && (
          <>
            <Stat label={formatLevelName(tournament)}>{formatCountdown(clock.remainingMs)}</Stat>
            <Stat
              label={t("tab.blinds")}
              note={clock.nextLevel && t("nextBlinds", { blinds: formatLevelBlinds(clock.nextLevel) })}
            >
              {formatBlinds(clock.level).replace("/", " / ")}
            </Stat>
          </>
        )}
        {listStatistics(tournament, clock).map(({ label, value, note }) => (
          <Stat key={label} label={label} note={note}>
            {value}
          </Stat>
        ))}
      </Stats>
    </>
  );
}

/** The settings that the blind schedule and the payouts do not show. */
export function Rules({ settings }: { settings: Settings }) {
  const {
    startStack = 0,
    seatsPerTable = 0,
    actionTimeoutMs = 0,
    timeBankMs,
    buyIn,
    lateRegistrationLevels,
    maxReentries,
  } = settings;
  const rows = [
    [t("rule.startStack"), formatChips(startStack)],
    [t("rule.seatsPerTable"), formatChips(seatsPerTable)],
    [t("rule.actionTimeout"), formatDuration(actionTimeoutMs)],
    [t("rule.timeBank"), timeBankMs && formatDuration(timeBankMs)],
    [t("rule.buyIn"), buyIn && formatChips(buyIn)],
    [
      t("rule.lateRegistration"),
      lateRegistrationLevels && t("throughLevel", { level: lateRegistrationLevels }),
    ],
    [t("rule.maxReentries"), maxReentries && formatChips(maxReentries)],
  ];
  return (
    <Panel title={t("rules")}>
      <table class="data">
        <tbody>
          {rows
            .filter(([, value]) => value)
            .map(([label, value]) => (
              <tr key={label}>
                <th scope="row" class="muted">
                  {label}
                </th>
                <td class="number">{value}</td>
              </tr>
            ))}
        </tbody>
      </table>
      <p class="muted small">{t("absenceRule")}</p>
    </Panel>
  );
}
