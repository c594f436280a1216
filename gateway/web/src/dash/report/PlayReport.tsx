import type { ComponentChildren } from "preact";
import { locale } from "../../i18n/locale";
import { Panel, Stat, Stats } from "../components";
import { formatPercent } from "../format";
import { Frequencies } from "./Frequencies";
import { t } from "./strings";
import type { Report } from "./types";
import { WinningsCharts } from "./WinningsCharts";
import { WorstHands } from "./WorstHands";
import "./report.css";

const millisecondFormat = new Intl.NumberFormat(locale, {
  style: "unit",
  unit: "millisecond",
  maximumSignificantDigits: 2,
});

/** The report of an evaluation or a lab match, as charts. `actions` is displayed beside the heading. */
export function PlayReport({ report, actions }: { report: Report; actions?: ComponentChildren }) {
  const { matchWin, cpu } = report;
  return (
    <Panel title={t("title")} actions={actions}>
      {(matchWin || cpu) && (
        <Stats>
          {matchWin && (
            <Stat
              label={t("matchWin")}
              note={t("matchWinInterval", {
                low: formatPercent(matchWin.ci95[0]),
                high: formatPercent(matchWin.ci95[1]),
              })}
            >
              {formatPercent(matchWin.probability)}
            </Stat>
          )}
          {cpu && (
            <Stat label={t("cpu")} note={t("cpuMax", { time: millisecondFormat.format(cpu.maxMs) })}>
              {millisecondFormat.format(cpu.meanMs)}
            </Stat>
          )}
        </Stats>
      )}
      <div class="report-columns">
        <Frequencies frequencies={report.frequencies} />
        <div class="stack">
          <WinningsCharts report={report} />
          <WorstHands hands={report.worstHands} />
        </div>
      </div>
    </Panel>
  );
}
