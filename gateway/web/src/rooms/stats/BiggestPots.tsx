import { locale } from "../../i18n/locale";
import { formatList, formatShortChips, isolateBidi } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { t } from "./strings";
import type { BigPot } from "./types";

interface BiggestPotsProps {
  pots: BigPot[];
  userId: string;
  /** Whether all `pots` are from one room. Otherwise they are labelled by date instead of by hand number. */
  isRoom: boolean;
  onSelect: (handId: string) => void;
}

const dateFormat = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short" });

/** A pot is a button only if `userId` was dealt in, because nobody else may read the hand. */
export function BiggestPots({ pots, userId, isRoom, onSelect }: BiggestPotsProps) {
  if (pots.length === 0) return null;
  return (
    <div class="stack tight">
      <h3 class="eyebrow">{t("biggestPots")}</h3>
      <ol class="plain columns statistics-pots" aria-label={t("biggestPots")}>
        {pots.map((pot) => {
          const content = (
            <>
              <span class="muted small">
                {isRoom ? t("handNumber", { number: pot.handNumber }) : dateFormat.format(pot.endedAt)}
              </span>
              <span class="clip">
                {formatList(pot.winners.map((winner) => isolateBidi(winner.displayName)))}
              </span>
              <b>{formatShortChips(pot.amount)}</b>
            </>
          );
          return (
            <li key={pot.handId}>
              {pot.userIds.includes(userId) ? (
                <button type="button" class="statistics-row" onClick={() => onSelect(pot.handId)}>
                  {content} <Icon name="play" />
                </button>
              ) : (
                <p class="statistics-row">{content}</p>
              )}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
