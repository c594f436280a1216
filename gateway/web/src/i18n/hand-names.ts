// Names poker hands from their cards. The server's `handName` is English, and pages do not use it.
import { t } from "./hand-names.strings";

const RANKS = "23456789TJQKA";
const ACE = RANKS.length - 1;

type Category =
  | "highCard"
  | "pair"
  | "twoPair"
  | "threeOfAKind"
  | "straight"
  | "flush"
  | "fullHouse"
  | "fourOfAKind"
  | "straightFlush"
  | "royalFlush";

/** The category, then the indices in RANKS of the one or two ranks that the name mentions. */
type Classification = [category: Category, firstRank: number, secondRank?: number];

const getRank = (card: string) => RANKS.indexOf(card.charAt(0));

/** Returns the top rank of the highest straight in `ranks`. An ace also counts below the two. */
function findStraight(ranks: number[]): number | undefined {
  for (let top = ACE; top >= 3; top--) {
    if ([0, 1, 2, 3, 4].every((offset) => ranks.includes(top < offset ? ACE : top - offset))) return top;
  }
  return undefined;
}

function classifyHand(cards: readonly string[]): Classification {
  const ranks = cards.map(getRank).sort((a, b) => b - a);
  const findGroup = (minSize: number, excludedRank?: number) =>
    ranks.find(
      (rank) => rank !== excludedRank && ranks.lastIndexOf(rank) - ranks.indexOf(rank) + 1 >= minSize,
    );
  const flushRanks = [..."shdc"]
    .map((suit) => cards.filter((card) => card.charAt(1) === suit).map(getRank))
    .find((suitedRanks) => suitedRanks.length >= 5);

  const straightFlush = flushRanks && findStraight(flushRanks);
  if (straightFlush !== undefined)
    return [straightFlush === ACE ? "royalFlush" : "straightFlush", straightFlush];
  const quads = findGroup(4);
  if (quads !== undefined) return ["fourOfAKind", quads];
  const trips = findGroup(3);
  const pair = findGroup(2, trips);
  if (trips !== undefined && pair !== undefined) return ["fullHouse", trips, pair];
  if (flushRanks) return ["flush", Math.max(...flushRanks)];
  const straight = findStraight(ranks);
  if (straight !== undefined) return ["straight", straight];
  if (trips !== undefined) return ["threeOfAKind", trips];
  if (pair === undefined) return ["highCard", Math.max(...ranks)];
  const secondPair = findGroup(2, pair);
  return secondPair === undefined ? ["pair", pair] : ["twoPair", pair, secondPair];
}

/**
 * Names the best hand in two to seven `cards`, without kickers: "Two pair, kings and fours". `cards` is the best
 * five, or the hole cards and the board.
 */
export function formatHandName(cards: readonly string[]): string {
  const [category, firstRank, secondRank = firstRank] = classifyHand(cards);
  const getRankName = (form: "single" | "top" | "group" | "plural", rank = firstRank) =>
    t(`ranks.${form}`).split(" ")[rank] ?? "";
  return t(`name.${category}`, {
    single: getRankName("single"),
    top: getRankName("top"),
    group: getRankName("group"),
    first: getRankName("plural"),
    second: getRankName("plural", secondRank),
  });
}

/** Names only the category of the best hand in `cards`: "Two pair". */
export const formatHandCategory = (cards: readonly string[]): string =>
  t(`category.${classifyHand(cards)[0]}`);
