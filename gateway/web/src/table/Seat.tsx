import { joinClasses } from "../ui/classes";
import { formatChips, formatShortChips } from "../ui/format";
import { useNow } from "../ui/useNow";
import { Avatar } from "./Avatar";
import { Card } from "./Card";
import { formatEquity } from "./equity";
import type { buildPositionStyle } from "./geometry";
import { PlayerName } from "./PlayerName";
import { t } from "./strings";
import type { ClockView, SeatView, TableView } from "./view";
import "./seat.css";

export const TIME_WARNING_MS = 8000;
/** Names longer than this use a smaller font. */
const LONG_NAME_LENGTH = 11;

interface SeatProps {
  seat: SeatView;
  view: TableView;
  isHero: boolean;
  wonAmount: number;
  isSpeechOnLeft: boolean;
  style: ReturnType<typeof buildPositionStyle>;
}

export function Seat({ seat, view, isHero, wonAmount, isSpeechOnLeft, style }: SeatProps) {
  const isActing = view.actorSeat === seat.id;
  const cards = seat.cards ?? [];
  return (
    <li
      class={joinClasses(
        "piece seat",
        isHero && "hero",
        isActing && "acting",
        seat.dimmed && "dimmed",
        wonAmount > 0 && "winner",
      )}
      style={style}
    >
      <div class="plate">
        <PlayerName
          name={seat.name}
          class={joinClasses("seat-name", seat.name.length > LONG_NAME_LENGTH && "long")}
        />
        <b class="seat-stack" title={formatChips(seat.stack)}>
          {formatShortChips(seat.stack)}
        </b>
        {isActing && view.clock && <Clock {...view.clock} />}
      </div>
      <span class="sr-only">
        {t("chips", { count: seat.stack })}
        {isActing && `, ${t("toAct")}`}
        {seat.bet ? `, ${t("hasBet", { amount: seat.bet })}` : ""}
        {wonAmount > 0 && `, ${t("wins", { amount: wonAmount })}`}
      </span>
      {cards.length > 0 ? (
        <div
          class={joinClasses("hole", cards[0] === null && "down", seat.shownCards && "shown")}
          key={view.handKey}
        >
          {cards.map((card, index) => (
            <Card key={card ?? index} card={card} highlight={seat.dimmed ? undefined : view.highlight} />
          ))}
        </div>
      ) : (
        <Avatar name={seat.name} isBot={seat.isBot} />
      )}
      {view.buttonSeat === seat.id && <span class="dealer" role="img" aria-label={t("dealer")} />}
      <SeatTag seat={seat} view={view} />
      {seat.speech && (
        <q key={seat.speech} class={joinClasses("speech", isSpeechOnLeft && "left")} title={seat.speech}>
          <bdi>{seat.speech}</bdi>
        </q>
      )}
    </li>
  );
}

/** The label below the name plate: the seat's equity, the use of its time bank, or else `seat.tag`. */
function SeatTag({ seat, view }: { seat: SeatView; view: TableView }) {
  const { equity } = seat;
  if (equity !== undefined) {
    const isLeading = view.seats.every((other) => (other.equity ?? 0) <= equity);
    return (
      <span key={equity} class={joinClasses("tag equity", isLeading && "good")} title={t("equity")}>
        <span class="sr-only">{t("equity")} </span>
        {formatEquity(equity)}
      </span>
    );
  }
  const isUsingTimeBank = view.actorSeat === seat.id && view.clock?.isTimeBank;
  const tag = isUsingTimeBank ? { text: t("timeBank"), tone: "time-bank" } : seat.tag;
  if (!tag) return null;
  return (
    <span key={tag.text} class={joinClasses("tag clip", tag.tone)} title={tag.text}>
      {tag.text}
    </span>
  );
}

function formatSeconds(durationMs: number): string {
  const seconds = Math.ceil(durationMs / 1000);
  return seconds < 100 ? String(seconds) : t("minutes", { count: Math.round(seconds / 60) });
}

function Clock({ endsAt, totalMs, isTimeBank, timeBankMs = 0 }: ClockView) {
  const remainingMs = Math.max(0, endsAt - useNow(250));
  const hasReserve = !isTimeBank && timeBankMs > 0;
  return (
    <span
      class={joinClasses("clock", isTimeBank && "time-bank", remainingMs < TIME_WARNING_MS && "hurry")}
      style={{ "--left": Math.min(1, remainingMs / totalMs) }}
      role="timer"
      aria-label={t("timeLeft")}
    >
      <span>{formatSeconds(remainingMs)}</span>
      {hasReserve && (
        <small class="time-bank" title={t("timeBankLeft", { seconds: Math.ceil(timeBankMs / 1000) })}>
          +{formatSeconds(timeBankMs)}
        </small>
      )}
    </span>
  );
}
