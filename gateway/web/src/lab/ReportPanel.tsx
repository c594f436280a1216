import { useState } from "preact/hooks";
import { PlayReport } from "../dash/report/PlayReport";
import { usePoll } from "../dash/usePoll";
import { user } from "../shell/session";
import type { MatchResult } from "../wire/lab";
import { callLabApi, REFRESH_MS } from "./api";
import { t } from "./strings";

/** The report on either seat of `match`, starting with the seat that the server chose for this user. */
export function ReportPanel({ match }: { match: MatchResult }) {
  const [selectedSeat, setSelectedSeat] = useState<number>();
  const seat = selectedSeat ?? match.reportSeat;
  const isOtherSeat = seat !== match.reportSeat;
  const otherSeat = usePoll(`${isOtherSeat} ${seat} ${user.value?.id}`, REFRESH_MS, async () =>
    isOtherSeat ? callLabApi<MatchResult>("GET", `matches/${match.matchId}?seat=${seat}`) : null,
  );
  const { report, reportSeat } = otherSeat.data ?? match;
  if (!report) return null;
  return (
    <PlayReport
      report={report}
      actions={
        <select
          class="input report-seat"
          aria-label={t("report.seat")}
          value={reportSeat}
          onChange={(event) => setSelectedSeat(Number(event.currentTarget.value))}
        >
          {match.bots.map((bot, index) => (
            <option key={index} value={index}>
              {bot.name}
            </option>
          ))}
        </select>
      }
    />
  );
}
