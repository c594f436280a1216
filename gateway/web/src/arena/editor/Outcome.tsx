import { useEffect, useRef } from "preact/hooks";
import { ConfidenceInterval } from "../../dash/ConfidenceInterval";
import { Stat, Stats } from "../../dash/components";
import { formatWinRate } from "../../dash/format";
import { renderBdi } from "../../i18n/tags";
import { formatChips, formatSigned, getSignClass } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { announceText } from "../../ui/messages";
import type { Challenge, Report, Simulation } from "../../wire/arena";
import type { AutoReason, Evaluation, ScriptError } from "../../wire/arena-match";
import { formatAutoReason, formatResult } from "../format";
import { buildMatchPath } from "../links";
import { PrintedLines } from "../MatchReplay";
import { t } from "./strings";

type EvaluationOutcome = {
  kind: "evaluation";
  evaluation: Evaluation;
  opponent: string;
  baselineVersion?: number;
};

export type Outcome =
  | { kind: "simulation"; report: Simulation; opponent: string }
  | { kind: "challenge"; report: Challenge; opponent: string }
  | { kind: "publication"; version: number }
  | EvaluationOutcome;

const MAX_VISIBLE_ERRORS = 5;

interface OutcomePanelProps {
  outcome: Outcome;
  /** Whether the editor's code has changed since the job was submitted. */
  isOutdated: boolean;
  showLine: (line: number) => void;
}

/** The result of a job's last run. */
export function OutcomePanel({ outcome, isOutdated, showLine }: OutcomePanelProps) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    announceText(panel.current?.querySelector("h2")?.textContent ?? "");
    panel.current?.scrollIntoView({ block: "nearest" });
  }, []);

  return (
    <section class="panel stack wrap" aria-label={t("outcome.region")} ref={panel}>
      {outcome.kind === "publication" && <h2>{t("outcome.published", { version: outcome.version })}</h2>}
      {isOutdated && (outcome.kind === "simulation" || outcome.kind === "evaluation") && (
        <p class="small muted">{t("outcome.outdated")}</p>
      )}
      {outcome.kind === "evaluation" && (
        <>
          <EvaluationSummary {...outcome} />
          <Errors errors={outcome.evaluation.errors} showLine={showLine} />
        </>
      )}
      {"report" in outcome && (
        <>
          <MatchSummary {...outcome} />
          <Errors errors={outcome.report.result.errors} showLine={showLine} />
          <PrintedLines lines={outcome.report.myLogs} />
        </>
      )}
      {outcome.kind === "simulation" && (
        <p class="small muted">
          {t("jobs.seed")} <code>{outcome.report.result.seed}</code>
        </p>
      )}
      {outcome.kind === "challenge" && <Rating {...outcome.report} />}
    </section>
  );
}

function MatchSummary({ report: { result, review }, opponent }: { report: Report; opponent: string }) {
  const { netAtShowdown, netByFolds } = review.tendencies[0];
  return (
    <>
      <div class="stack tight">
        <h2>{formatResult(result, 0)}</h2>
        <p class="muted small">
          {t.rich("outcome.stacks", {
            own: result.finalStacks[0],
            other: result.finalStacks[1],
            opponent,
            bdi: renderBdi,
          })}
        </p>
      </div>
      <Stats>
        <Stat label={t("outcome.showdowns")} tone={getSignClass(netAtShowdown)}>
          {formatSigned(netAtShowdown)}
        </Stat>
        <Stat label={t("outcome.folds")} tone={getSignClass(netByFolds)}>
          {formatSigned(netByFolds)}
        </Stat>
      </Stats>
      {Object.entries(review.autoReasons).map(([reason, count]) => (
        <p key={reason} class="small">
          {t("outcome.autoReason", { count, reason: formatAutoReason(reason as AutoReason) })}
        </p>
      ))}
    </>
  );
}

function Rating({ match }: Challenge) {
  const { codeVersion, eloBefore, eloAfter } = match.challenger;
  return (
    <div class="row spread">
      <p>
        {t("outcome.playedBy", { version: codeVersion })} ·{" "}
        {match.rated ? `Elo ${eloAfter} (${formatSigned(eloAfter - eloBefore)})` : t("outcome.unrated")}
      </p>
      <a class="button" href={buildMatchPath(match.urlId)}>
        <Icon name="play" /> {t("outcome.watch")}
      </a>
    </div>
  );
}

function EvaluationSummary({ evaluation, opponent, baselineVersion }: EvaluationOutcome) {
  const { verdict, bbPer100, ci95, hands, capped, autoActions, candidate, baseline } = evaluation;
  const tone = { better: "good", worse: "bad", inconclusive: "" }[verdict];
  return (
    <>
      <h2>
        {t.rich(`verdict.${verdict}`, {
          name: baselineVersion ? `v${baselineVersion}` : opponent,
          bdi: renderBdi,
          em: (children) => <span class={tone}>{children}</span>,
        })}
      </h2>
      <Stats>
        <Stat label={baseline ? t("outcome.lead") : t("outcome.winRate")} note="bb/100" tone={tone}>
          {formatWinRate(bbPer100)}
        </Stat>
        <Stat label={t("handCount")} note={capped ? t("outcome.capped") : undefined}>
          {formatChips(hands)}
        </Stat>
      </Stats>
      <ConfidenceInterval value={bbPer100} bounds={ci95} />
      {evaluation.inconclusive?.handsNeeded && (
        <p class="small">{t("outcome.handsNeeded", { count: evaluation.inconclusive.handsNeeded })}</p>
      )}
      {candidate && baseline && (
        <p class="small">
          {t.rich("outcome.comparison", {
            opponent,
            bdi: renderBdi,
            candidate: formatWinRate(candidate.bbPer100),
            version: baselineVersion ?? 0,
            baseline: formatWinRate(baseline.bbPer100),
          })}
        </p>
      )}
      {autoActions > 0 && <p class="small">{t("outcome.autoActions", { count: autoActions })}</p>}
    </>
  );
}

/** Lists up to MAX_VISIBLE_ERRORS distinct errors. Clicking one calls `showLine`. */
function Errors({ errors, showLine }: { errors: ScriptError[]; showLine: (line: number) => void }) {
  const distinct = new Map(errors.map((error) => [`${error.line} ${error.message}`, error]));
  return [...distinct].slice(0, MAX_VISIBLE_ERRORS).map(([key, { line, message }]) => (
    <button
      key={key}
      type="button"
      class="script-error small"
      disabled={!line}
      onClick={() => showLine(line)}
    >
      {line > 0 && <u>{t("outcome.line", { line })}</u>} {message}
    </button>
  ));
}
