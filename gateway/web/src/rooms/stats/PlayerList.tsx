import { formatOneDecimal, formatPercent } from "../../dash/format";
import { formatShortChips, formatSigned, getSignClass } from "../../ui/format";
import { t } from "./strings";
import type { Frequency, PlayerStatistics } from "./types";

const NO_VALUE = "–";

const formatFrequency = ({ rate }: Frequency) => (rate === null ? NO_VALUE : formatPercent(rate));

const FORMATTERS = {
  vpip: (player) => formatFrequency(player.vpip),
  pfr: (player) => formatFrequency(player.pfr),
  threeBet: (player) => formatFrequency(player.threeBet),
  aggression: ({ aggression: { factor, betsAndRaises } }) => {
    if (factor !== null) return formatOneDecimal(factor);
    return betsAndRaises > 0 ? "∞" : NO_VALUE;
  },
  showdowns: (player) => t("showdownsWon", { won: player.showdownsWon, seen: player.showdownsSeen }),
  allInEquityNet: (player) => formatSigned(Math.round(player.allInEquityNet), formatShortChips),
} satisfies Record<string, (player: PlayerStatistics) => string>;

const STATISTIC_NAMES = Object.keys(FORMATTERS) as (keyof typeof FORMATTERS)[];

export function PlayerList({ players }: { players: PlayerStatistics[] }) {
  return (
    <ul class="plain columns statistics-players" aria-label={t("players")}>
      {players.map((player) => (
        <li key={player.userId}>
          <p class="statistics-row">
            <bdi class="clip">{player.displayName}</bdi>
            <span class="muted small">{t("handCount", { count: player.hands })}</span>
            <b class={getSignClass(player.net)}>{formatSigned(player.net, formatShortChips)}</b>
          </p>
          <dl>
            {STATISTIC_NAMES.map((name) => (
              <div key={name}>
                <dt class="muted">{t(`label.${name}`)}</dt>
                <dd>{FORMATTERS[name](player)}</dd>
              </div>
            ))}
          </dl>
        </li>
      ))}
    </ul>
  );
}

export function Definitions() {
  return (
    <details class="small statistics-definitions">
      <summary class="muted">{t("definitions")}</summary>
      <dl>
        {STATISTIC_NAMES.map((name) => (
          <div key={name}>
            <dt>{t(`label.${name}`)}</dt>
            <dd class="muted">{t(`definition.${name}`)}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
