// Parses PokerStars text from standard input with hhp, and prints each hand's final stacks as JSON.
// The tests of protocol/pokerstars run it as an independent check.
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";

interface ParsedAction {
  player: string;
  type: string;
  amount: number;
  raiseTo: number;
}

type Section = "posts" | "preflop" | "flop" | "turn" | "river" | "showdown";

interface ParsedHand extends Record<Section, ParsedAction[]> {
  info: { handid: string };
  hero: string;
  seats: { player: string; chips: number }[];
}

const hhp: { parseHands(input: string): { parsedHands: ParsedHand[]; errors: unknown[] } } = createRequire(
  import.meta.url,
)("hhp");

/** Rewrites the three line forms that hhp ignores as equivalent ones that it parses. */
const rewriteUnsupportedLines = (input: string) =>
  input
    .replace(/(: posts .*) and is all-in$/gm, "$1")
    .replaceAll(": posts straddle", ": posts big blind")
    .replace(/ from side pot-\d$/gm, " from side pot");

function computeResult(hand: ParsedHand) {
  const finalStacks = Object.fromEntries(hand.seats.map(({ player, chips }) => [player, chips]));
  let totalPot = 0;
  for (const actions of [[...hand.posts, ...hand.preflop], hand.flop, hand.turn, hand.river, hand.showdown]) {
    const bets = new Map<string, number>();
    for (const { player, type, amount = 0, raiseTo } of actions) {
      const previousBet = bets.get(player) ?? 0;
      let payment = amount;
      if (type === "raise") payment = raiseTo - previousBet;
      if (type === "collect" || type === "bet-returned") payment = -amount;
      if (type !== "ante") bets.set(player, previousBet + payment);
      if (type !== "collect") totalPot += payment;
      finalStacks[player] = (finalStacks[player] ?? 0) - payment;
    }
  }
  return { handId: Number(hand.info.handid), hero: hand.hero, totalPot, finalStacks };
}

const { parsedHands, errors } = hhp.parseHands(rewriteUnsupportedLines(await text(process.stdin)));
if (errors.length > 0) throw new AggregateError(errors, "hhp could not parse every hand");
console.log(JSON.stringify(parsedHands.map(computeResult)));
