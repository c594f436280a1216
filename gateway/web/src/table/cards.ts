import { t } from "./strings";

export const getSuit = (card: string): string => card.charAt(1);

/** Returns the displayed rank: "10" for "T". */
export const formatRank = (card: string): string => card.charAt(0).replace("T", "10");

/** Formats "As" as "Ace of spades". */
export const formatCardName = (card: string): string =>
  t("cardName", {
    rank: t.find(`rank.${card.charAt(0)}`) ?? formatRank(card),
    suit: t.find(`suit.${getSuit(card)}`) ?? "",
  });
