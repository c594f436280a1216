// The hashes of docs/fair-deal.md. `crypto.subtle` requires a secure context, and home games use plain HTTP.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { SeatSecret } from "../../wire/rooms";

export const DECK_SIZE = 52;

const hashFields = (...fields: (string | number)[]) => bytesToHex(sha256(utf8ToBytes(fields.join("|"))));

export const generateSecret = () => bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
export const hashSecret = (secret: string) => hashFields("felt-secret", secret);
export const hashCard = (index: number, card: string, salt: string) =>
  hashFields("felt-card", index, card, salt);
export const hashDeck = (cardHashes: string[]) => hashFields("felt-deck", ...cardHashes);

/** Returns the secret deck's indexes by position. `secrets` must be sorted by `seatId`. */
export function computeOrder(deckCommitment: string, secrets: SeatSecret[]): number[] {
  const key = hashFields(
    "felt-order",
    deckCommitment,
    ...secrets.map(({ seatId, secret }) => `${seatId}:${secret}`),
  );
  return Array.from({ length: DECK_SIZE }, (_, index) => ({ index, hash: hashFields(key, index) }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ index }) => index);
}
