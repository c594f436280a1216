import { formatPercent } from "../format";
import { t } from "./strings";
import type { Frequency } from "./types";

/** Charts each frequency as a bar, with a marker at the solver's, grouped by street. */
export function Frequencies({ frequencies }: { frequencies: Frequency[] }) {
  const hasSolver = frequencies.some(({ solver }) => solver !== null);
  return (
    <div class="stack tight">
      <h3>{t("frequencies")}</h3>
      <p class="small muted">{hasSolver ? t("frequenciesNote") : t("frequenciesHidden")}</p>
      <table class="report-chart">
        {[...new Set(frequencies.map(({ street }) => street))].map((street) => (
          <tbody key={street}>
            <tr>
              <th class="eyebrow" colSpan={3} scope="rowgroup">
                {t.find(`subset.${street}`)}
              </th>
            </tr>
            {frequencies
              .filter((row) => row.street === street)
              .map((row) => (
                <FrequencyRow key={`${row.name} ${row.size}`} {...row} />
              ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function FrequencyRow({ name, size, opportunities, frequency, solver, leakRank }: Frequency) {
  return (
    <tr>
      <th scope="row">
        {t.find(`statistic.${size ? `${name}.${size}` : name}`)}
        <span class="muted">
          {leakRank && <b class="bad">{t("leak", { rank: leakRank })} · </b>}
          {t("opportunities", { count: opportunities })}
        </span>
      </th>
      <td class={leakRank ? "bad" : "muted"}>
        <div class="report-track">
          <span style={{ width: `${100 * frequency}%` }} />
          {solver !== null && <i style={{ left: `${100 * solver}%` }} />}
        </div>
      </td>
      <td>
        {formatPercent(frequency)}
        {solver !== null && (
          <span class="report-solver">{t("solver", { percent: formatPercent(solver) })}</span>
        )}
      </td>
    </tr>
  );
}
