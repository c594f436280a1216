// The server's side of a verifiable deal, for any deck.
import type { Proof } from "../src/rooms/fairness/hand-record";
import { computeOrder, hashCard, hashDeck, hashSecret } from "../src/rooms/fairness/hashes";
import type { SeatSecret } from "../src/wire/rooms";

export const SORTED_DECK = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
const SALT = "00".repeat(16);

export function commitToDeck(deck: string[]) {
  const cardHashes = deck.map((card, index) => hashCard(index, card, SALT));
  return { cardHashes, deckCommitment: hashDeck(cardHashes) };
}

/** Returns the cards by position, and a proof that opens `positions`. */
export function dealDeck(handId: string, deck: string[], secrets: SeatSecret[], positions: number[]) {
  const commitment = commitToDeck(deck);
  const order = computeOrder(commitment.deckCommitment, secrets);
  const openings = order.map((index) => ({ index, card: deck[index] ?? "", salt: SALT }));
  const proof: Proof = {
    handId,
    ...commitment,
    commitments: secrets.map(({ seatId, secret }) => ({ seatId, commitment: hashSecret(secret) })),
    secrets,
    openings: openings
      .filter((_, position) => positions.includes(position))
      .sort((a, b) => a.index - b.index),
  };
  return { cards: openings.map(({ card }) => card), proof };
}
