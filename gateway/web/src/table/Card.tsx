import { joinClasses } from "../ui/classes";
import { formatCardName, formatRank, getSuit } from "./cards";
import { fourColours } from "./preferences";
import { t } from "./strings";
import type { CardView } from "./view";
import "./card.css";

// SVG paths, because phones render the Unicode suit characters as emoji.
const SUIT_PATHS: Record<string, string> = {
  s: "M12 1C7 6 2 9.5 2 14a4.8 4.8 0 0 0 8.8 2.6C10.6 19.5 9.7 21.5 8 23h8c-1.7-1.5-2.6-3.5-2.8-6.4A4.8 4.8 0 0 0 22 14C22 9.5 17 6 12 1Z",
  h: "M12 22.5C6 17 1.5 13 1.5 8A5.5 5.5 0 0 1 12 5.7 5.5 5.5 0 0 1 22.5 8c0 5-4.5 9-10.5 14.5Z",
  d: "M12 .5Q16 7 21.5 12 16 17 12 23.5 8 17 2.5 12 8 7 12 .5Z",
  c: "M12 1a5 5 0 0 0-3.7 8.4A5 5 0 1 0 11 16c-.2 3.3-1.2 5.4-3 7h8c-1.8-1.6-2.8-3.7-3-7a5 5 0 1 0 2.7-6.6A5 5 0 0 0 12 1Z",
};

export function Suit({ suit }: { suit: string }) {
  return (
    <svg class="suit" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SUIT_PATHS[suit]} />
    </svg>
  );
}

/** A playing card, 1em wide. If `highlight` is not empty, the card is raised if included in it and dimmed otherwise. */
export function Card({ card, highlight = [] }: { card: CardView; highlight?: string[] }) {
  if (card === null) return <span class="card back" aria-hidden="true" />;
  const emphasis = highlight.length > 0 && (highlight.includes(card) ? "winning" : "losing");
  return (
    <span
      class={joinClasses("card", `suit-${getSuit(card)}`, fourColours.value && "four-colour", emphasis)}
      role="img"
      aria-label={
        emphasis === "winning" ? t("winningCard", { card: formatCardName(card) }) : formatCardName(card)
      }
      data-rank={formatRank(card)}
    >
      <Suit suit={getSuit(card)} />
    </span>
  );
}

/** Small cards for use inside a line of text. */
export function InlineCards({ cards }: { cards: string[] }) {
  return (
    <span class="inline-cards">
      {cards.map((card) => (
        <Card key={card} card={card} />
      ))}
    </span>
  );
}
