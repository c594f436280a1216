import { useRef, useState } from "preact/hooks";
import { Chart } from "../dash/Chart";
import { Panel, SegmentedControl, StaleNotice, Stat, Stats } from "../dash/components";
import { formatOneDecimal } from "../dash/format";
import { usePoll } from "../dash/usePoll";
import { locale } from "../i18n/locale";
import { ApiError, callApi } from "../shell/api";
import { formatChips } from "../ui/format";
import { Await, Loading } from "../ui/states";
import type { Health } from "../wire/operator";
import type { RoomState } from "../wire/rooms";
import { fetchAdminText, METRICS_PATH, REFRESH_MS } from "./admin";
import {
  computeQuantileBound,
  listSeriesByLabel,
  type MetricsSample,
  parseMetrics,
  sumSeries,
} from "./metrics";
import { t } from "./strings";

const MAX_SAMPLES = 60;

/** In lifecycle order. */
const ROOM_STATES: Record<RoomState, string> = {
  roomCreated: t("roomState.roomCreated"),
  seatingOpen: t("roomState.seatingOpen"),
  waitingReady: t("roomState.waitingReady"),
  readyToStart: t("roomState.readyToStart"),
  matchBooting: t("roomState.matchBooting"),
  inMatch: t("roomState.inMatch"),
  postMatchGrace: t("roomState.postMatchGrace"),
  finalizePending: t("roomState.finalizePending"),
  archived: t("roomState.archived"),
};

function countRoomsByState(sample: MetricsSample): [string, number][] {
  const counts = new Map(listSeriesByLabel(sample, "felt_rooms"));
  return Object.entries(ROOM_STATES).map(([state, label]) => [label, counts.get(state) ?? 0]);
}

const TOURNAMENT_STATES = ["registering", "running", "paused"] as const;

/** In a cluster, only the leader has these series. */
const countTournaments = (sample: MetricsSample): [string, number][] => [
  ...TOURNAMENT_STATES.map((state): [string, number] => [
    t(`tournaments.${state}`),
    sumSeries(sample, "felt_tournaments", `state="${state}"`),
  ]),
  [t("tournaments.tables"), sumSeries(sample, "felt_tournament_tables")],
  [t("tournaments.players"), sumSeries(sample, "felt_tournament_players")],
  [t("tournaments.moves"), sumSeries(sample, "felt_tournament_moves_total")],
];

const WINDOWS = [
  ["start", t("latency.sinceStart")],
  ["recent", t("latency.recent")],
] as const;
const LATENCIES = [
  [t("latency.action"), "felt_action_seconds"],
  [t("latency.commit"), "felt_commit_seconds"],
  [t("latency.mailbox"), "felt_actor_mailbox_wait_seconds"],
  [t("latency.handling"), "felt_actor_handling_seconds"],
  [t("latency.journal"), "felt_journal_sync_seconds"],
] as const;
const ERROR_COUNTERS = [
  [t("faults.panics"), "felt_actor_panics_total"],
  [t("faults.restarts"), "felt_actor_restarts_total"],
  [t("faults.commits"), "felt_commit_failures_total"],
  [t("faults.journal"), "felt_journal_failures_total"],
  [t("faults.voidHands"), "felt_journal_void_hands_total"],
  [t("faults.slowSockets"), "felt_slow_sockets_dropped_total"],
  [t("faults.arenaJobs"), "felt_arena_jobs_refused_total"],
] as const;

/** An unhealthy server responds with status 503 and the same body. */
const loadHealth = () =>
  callApi<Health>("GET", "/healthz").catch((error) => {
    if (error instanceof ApiError && error.status === 503 && error.body) return error.body as Health;
    throw error;
  });

function formatDurationMs(seconds: number | undefined): string {
  if (seconds === undefined) return "–";
  return seconds === Infinity ? t("latency.offScale") : formatChips(Number((1000 * seconds).toPrecision(2)));
}

export function Overview() {
  const sampleHistory = useRef<MetricsSample[]>([]);
  const poll = usePoll("overview", REFRESH_MS, async () => {
    const [health, text] = await Promise.all([loadHealth(), fetchAdminText(METRICS_PATH)]);
    const latest = parseMetrics(text, Date.now());
    // Discards samples from before a server restart, which resets the counters, and those older than the window
    // (polling stops while the tab is hidden).
    const cutoffMs = latest.timestampMs - Math.min(1000 * health.uptime, MAX_SAMPLES * REFRESH_MS);
    sampleHistory.current = [
      ...sampleHistory.current.filter((sample) => sample.timestampMs > cutoffMs),
      latest,
    ];
    return { health, latest, samples: sampleHistory.current };
  });
  return (
    <Await value={poll}>
      {({ health, latest, samples }) => (
        <>
          <StaleNotice reason={poll.staleReason} />
          <div class="panel">
            <Stats>
              <Stat
                label={t("health.label")}
                tone={health.ok && !poll.staleReason ? "good" : "bad"}
                note={t("health.uptime", {
                  hours: Math.floor(health.uptime / 3600),
                  minutes: Math.floor(health.uptime / 60) % 60,
                })}
              >
                {poll.staleReason ? t("health.unknown") : health.ok ? t("health.ok") : t("health.paused")}
              </Stat>
              <Stat label={t("tabs.rooms")} note={t("overview.inMatch", { count: health.activeMatches })}>
                {formatChips(health.activeRooms)}
              </Stat>
              <Stat label={t("overview.sockets")}>{formatChips(sumSeries(latest, "felt_sockets"))}</Stat>
              <Stat
                label={t("tabs.actors")}
                note={t("overview.waitingMessages", { count: sumSeries(latest, "felt_actor_mailbox_depth") })}
              >
                {formatChips(sumSeries(latest, "felt_actors"))}
              </Stat>
              <Stat label={t("overview.arenaJobs")}>{formatChips(sumSeries(latest, "felt_arena_jobs"))}</Stat>
              <Stat label={t("overview.labMatches")}>
                {formatChips(sumSeries(latest, "felt_lab_matches"))}
              </Stat>
            </Stats>
          </div>
          <div class="columns wide">
            <Latency latest={latest} oldest={samples[0]} />
            <Panel title={t("throughput.title")}>
              <Throughput samples={samples} />
            </Panel>
            <Panel title={t("roomState.title")}>
              <Counts rows={countRoomsByState(latest)} />
            </Panel>
            <Panel title={t("tournaments.title")}>
              <Counts rows={countTournaments(latest)} />
            </Panel>
            <Panel title={t("faults.title")}>
              <Counts
                isErrorCount
                rows={ERROR_COUNTERS.map(([label, name]) => [label, sumSeries(latest, name)])}
              />
            </Panel>
          </div>
        </>
      )}
    </Await>
  );
}

function Latency({ latest, oldest }: { latest: MetricsSample; oldest?: MetricsSample }) {
  const [period, setPeriod] = useState<"start" | "recent">("start");
  const baseline = period === "recent" ? oldest : undefined;
  return (
    <Panel
      title={t("latency.title")}
      actions={
        <SegmentedControl label={t("latency.period")} options={WINDOWS} value={period} onChange={setPeriod} />
      }
    >
      <table class="data">
        <thead>
          <tr>
            <th>{t("latency.bound")}</th>
            <th class="number">{t("latency.median")}</th>
            <th class="number">99%</th>
            <th class="number">{t("latency.samples")}</th>
          </tr>
        </thead>
        <tbody>
          {LATENCIES.map(([label, name]) => (
            <tr key={name}>
              <th scope="row">{label}</th>
              {[0.5, 0.99].map((quantile) => (
                <td key={quantile} class="number">
                  {formatDurationMs(computeQuantileBound(latest, baseline, name, quantile))}
                </td>
              ))}
              <td class="number muted">
                {formatChips(sumSeries(latest, `${name}_count`) - sumSeries(baseline, `${name}_count`))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {baseline && (
        <p class="small muted">
          {t("latency.window", { seconds: Math.round((latest.timestampMs - baseline.timestampMs) / 1000) })}
        </p>
      )}
    </Panel>
  );
}

function Throughput({ samples }: { samples: MetricsSample[] }) {
  const getActionCount = (sample?: MetricsSample) => sumSeries(sample, "felt_action_seconds_count");
  const rates = samples.flatMap((sample, index) => {
    const previous = samples[index - 1];
    return previous
      ? [
          (1000 * (getActionCount(sample) - getActionCount(previous))) /
            (sample.timestampMs - previous.timestampMs),
        ]
      : [];
  });
  if (rates.length === 0) return <Loading>{t("throughput.measuring")}</Loading>;
  const formatCaption = (index: number) =>
    t("throughput.caption", {
      rate: formatOneDecimal(rates[index] ?? 0),
      time: new Date(samples[index + 1]?.timestampMs ?? 0).toLocaleTimeString(locale),
    });
  return (
    <Chart
      label={t("throughput.label")}
      values={rates}
      baseline={0}
      height={200}
      formatCaption={formatCaption}
    />
  );
}

function Counts({ rows, isErrorCount }: { rows: [string, number][]; isErrorCount?: boolean }) {
  const tone = isErrorCount ? "bad" : "";
  return (
    <table class="data">
      <tbody>
        {rows.map(([label, count]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td class={`number ${count ? tone : "muted"}`}>{formatChips(count)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
