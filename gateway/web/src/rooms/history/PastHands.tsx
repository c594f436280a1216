import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { callApi } from "../../shell/api";
import { InlineCards } from "../../table/Card";
import { Button } from "../../ui/Button";
import { formatShortChips, formatSigned, getSignClass } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Await, Empty } from "../../ui/states";
import { useLoad } from "../../ui/useLoad";
import type { PastHand, PastHandPage } from "../../wire/hands";
import { HandReview } from "./HandReview";
import { t } from "./hands.strings";
import "./history.css";

interface HandListProps {
  roomId: string;
  userId: string;
  /** Later hands are hidden, because the server lists an all-in hand before its run-out animation has finished. */
  maxHandNumber?: number;
}

/** Lists the hands dealt to `userId` in `roomId`; selecting one opens the replayer. `children` precede the list. */
export function PastHands({ children, ...listProps }: HandListProps & { children?: ComponentChildren }) {
  const [selectedHand, setSelectedHand] = useState<PastHand>();
  // The list stays mounted while hidden, to preserve its loaded pages.
  return (
    <>
      {selectedHand && (
        <HandReview hand={selectedHand} userId={listProps.userId} onBack={() => setSelectedHand(undefined)} />
      )}
      <div class="past-hands" hidden={selectedHand !== undefined}>
        {children}
        <HandPage {...listProps} cursor="" onSelect={setSelectedHand} />
      </div>
    </>
  );
}

/** Renders the page at `cursor`, and recursively the next page after "Show older hands" is clicked. */
function HandPage(props: HandListProps & { cursor: string; onSelect: (hand: PastHand) => void }) {
  const { roomId, userId, cursor, onSelect, maxHandNumber = Infinity } = props;
  const [isExpanded, setExpanded] = useState(false);
  const path = `/api/poker/room/${roomId}/hands${cursor && `?cursor=${cursor}`}`;
  const page = useLoad(path, () => callApi<PastHandPage>("GET", path));
  const hands = page.data?.hands.filter((hand) => hand.handNumber <= maxHandNumber) ?? [];

  return (
    <Await value={page}>
      {({ nextCursor }) => (
        <>
          {!cursor && hands.length === 0 && <Empty title={t("emptyTitle")}>{t("emptyText")}</Empty>}
          {!cursor && hands.length > 0 && (
            <div class="row past-downloads">
              <a class="button small" href={`/api/poker/room/${roomId}/phh`} download="">
                <Icon name="download" /> {t("downloadAll")}
              </a>
              <a class="button small" href={`/api/poker/room/${roomId}/pokerstars`} download="">
                <Icon name="download" /> {t("downloadPokerStars")}
              </a>
            </div>
          )}
          {hands.map((hand) => (
            <HandRow key={hand.handId} hand={hand} userId={userId} onClick={() => onSelect(hand)} />
          ))}
          {nextCursor &&
            (isExpanded ? (
              <HandPage {...props} cursor={nextCursor} />
            ) : (
              <Button tone="quiet" onClick={() => setExpanded(true)}>
                {t("showOlder")}
              </Button>
            ))}
        </>
      )}
    </Await>
  );
}

function HandRow({ hand, userId, onClick }: { hand: PastHand; userId: string; onClick: () => void }) {
  const numberLabel = (
    <b>
      <span class="sr-only">{t("hand")} </span>
      {hand.handNumber}
    </b>
  );
  if (!hand.settlement) {
    return (
      <p class="past-hand muted">
        {numberLabel} <span class="past-note">{t(hand.void ? "void" : "damaged")}</span>
      </p>
    );
  }
  const ownParticipant = hand.participants.find((participant) => participant.userId === userId);
  const net =
    (hand.settlement.finalStacks.find(({ seatId }) => seatId === ownParticipant?.seatId)?.stack ?? 0) -
    (ownParticipant?.stack ?? 0);
  return (
    <button type="button" class="past-hand" onClick={onClick}>
      {numberLabel}
      <InlineCards cards={ownParticipant?.holeCards ?? []} />
      <span class="past-boards">
        {(hand.settlement.boards ?? [hand.settlement.community]).map((cards, index) => (
          <InlineCards key={index} cards={cards} />
        ))}
      </span>
      <b class={getSignClass(net)}>{formatSigned(net, formatShortChips)}</b>
    </button>
  );
}
