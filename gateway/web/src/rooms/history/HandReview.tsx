import { useEffect, useRef } from "preact/hooks";
import { Replayer } from "../../replay/Replayer";
import { callApi } from "../../shell/api";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Await } from "../../ui/states";
import { useLoad } from "../../ui/useLoad";
import type { HandVerification, PastHand } from "../../wire/hands";
import { fetchAllEvents } from "./events";
import { t } from "./hands.strings";
import { buildReplayHand } from "./replay-hand";

interface HandReviewProps {
  hand: PastHand;
  userId: string;
  /** The text of the button that calls `onBack`. By default it names the list of hands. */
  backLabel?: string;
  onBack: () => void;
}

/** One finished hand's replay, audit result and download link. */
export function HandReview({ hand, userId, backLabel, onBack }: HandReviewProps) {
  const path = `/api/poker/hand/${hand.handId}`;
  const replay = useLoad(path, async () => [buildReplayHand(hand, await fetchAllEvents(path))]);
  const heroSeat = hand.participants.find((participant) => participant.userId === userId)?.seatId;
  const toolbarRef = useRef<HTMLDivElement>(null);
  useEffect(() => toolbarRef.current?.querySelector("button")?.focus(), []);

  return (
    <>
      <div class="row spread review" ref={toolbarRef}>
        <Button small icon="back" aria-label={backLabel ?? t("allHands")} onClick={onBack}>
          {backLabel ?? t("all")}
        </Button>
        <AuditStatus path={path} />
        <a class="button small" href={`${path}/phh`} download="" aria-label={t("downloadHand")}>
          <Icon name="download" /> PHH
        </a>
      </div>
      <Await value={replay}>{(hands) => <Replayer hands={hands} heroSeat={heroSeat} />}</Await>
    </>
  );
}

export function AuditStatus({ path, bearer }: { path: string; bearer?: string }) {
  const { data, error } = useLoad(path, () => callApi<HandVerification>("GET", `${path}/replay`, { bearer }));
  const [tone, text] = !data
    ? ["muted", error ? t("notAudited", { error }) : t("auditing")]
    : data.ok
      ? ["good", t("auditPassed")]
      : [
          "bad",
          t("auditFailed", {
            file: data.file ?? "",
            seq: data.seq ?? 0,
            details: `${data.field} ${data.problem}`,
          }),
        ];
  return (
    <p class={`verdict small ${tone}`} role="status" title={t("auditHint")}>
      {data?.ok && <Icon name="check" />} {text}
    </p>
  );
}
