import assert from "node:assert/strict";
import { test } from "node:test";
import { getGameEndWarning } from "../src/rooms/match/departure";
import { describeMissed } from "../src/rooms/match/missed";
import type { LedgerRow } from "../src/wire/rooms";
import { buildStatus } from "./fixtures";

/** The warning for the departure of "u0", with one other ledger row for each of `overrides`. */
function getWarning(...overrides: Partial<LedgerRow>[]): string {
  const base = buildStatus(overrides.length + 1);
  const ledger = base.ledger.map((row, index) => ({ ...row, ...overrides[index - 1] }));
  return getGameEndWarning({ ...base, ledger }, "u0") ?? "none";
}

test("a departure is warned about exactly when it ends the game", () => {
  assert.match(getWarning({}), /fewer than two/);
  assert.match(getWarning({}, { stack: 0 }), /fewer than two/);
  assert.match(getWarning({}, { seatId: null }), /fewer than two/);
  assert.match(getWarning({ isBot: true }, { isBot: true }), /no other person/);
  assert.equal(getWarning({}, {}), "none");
  assert.equal(getWarning({}, { isBot: true }), "none");
  assert.equal(getWarning({}, { stack: 0, deciding: true }), "none");
  assert.equal(getGameEndWarning(undefined, "u0"), undefined);
  assert.equal(getGameEndWarning({ ...buildStatus(2), state: "ended" }, "u0"), undefined);
});

test("the summary of an absence omits counts of zero", () => {
  assert.equal(
    describeMissed({ handCount: 12, foldCount: 3, checkCount: 1, stackChange: -1500, wasSatOut: true }),
    "12 hands finished. You checked once and folded 3 times automatically. You were sat out. Your stack is down 1,500.",
  );
  assert.equal(
    describeMissed({ handCount: 1, foldCount: 0, checkCount: 0, stackChange: 0, wasSatOut: false }),
    "1 hand finished. Your stack is unchanged.",
  );
});
