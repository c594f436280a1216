import assert from "node:assert/strict";
import { test } from "node:test";
import {
  buildStreetKey,
  computeCallAmount,
  type PreAction,
  resolvePreAction,
} from "../src/rooms/match/pre-action";
import { buildPresets, buildSliderValues, computeRaiseRange } from "../src/rooms/match/raise-amounts";
import { buildSnapshotView } from "../src/rooms/match/snapshot-view";
import { buildRoom, buildSeats, buildSnapshot, buildTurn } from "./fixtures";

test("a pot-sized raise includes the call, and presets are clamped to the raise bounds", () => {
  const listPresetAmounts = (max: number) =>
    buildPresets(buildTurn(buildSnapshot(1)), { min: 20, max }).map((preset) => preset.amount);
  assert.deepEqual(listPresetAmounts(500), [20, 20, 30, 500]);
  assert.deepEqual(listPresetAmounts(24), [20, 20, 24, 24]);
});

test("slider values increase strictly from the minimum raise to all-in at any stakes", () => {
  for (const [min, max, unit] of [
    [20, 21, 5],
    [20, 497, 5],
    [2, 1e12, 1],
  ] as const) {
    const values = buildSliderValues({ min, max }, unit);
    assert.deepEqual([values[0], values.at(-1)], [min, max]);
    assert.ok(values.every((value, index) => Number.isInteger(value) && value > (values[index - 1] ?? 0)));
  }
});

test("a short stack may go all-in, unless that is only a call", () => {
  const computeShortStackRange = (stack: number) =>
    computeRaiseRange(
      buildTurn(buildSnapshot(1, { seatsPublic: buildSeats([stack, 5], [490, 10]) }), { raiseBounds: null }),
    );
  assert.deepEqual(computeShortStackRange(9), { min: 14, max: 14 });
  assert.equal(computeShortStackRange(5), undefined);
});

test("a call pre-action expires when the call amount or street changes, and check/fold folds to a bet", () => {
  const table = buildSnapshotView(buildSnapshot(1), buildRoom(2), 0);
  const resolveAction = (
    kind: PreAction["kind"],
    selectedAmount: number,
    callAmount: number,
    street = buildStreetKey(table),
  ) =>
    resolvePreAction(
      { kind, callAmount: selectedAmount, street },
      table,
      buildTurn(buildSnapshot(1), { callAmount }),
    );
  assert.equal(resolveAction("call", 5, 5), "call");
  assert.equal(resolveAction("call", 5, 40), undefined);
  assert.equal(resolveAction("call", 0, 40), undefined);
  assert.equal(resolveAction("checkFold", 0, 0), "check");
  assert.equal(resolveAction("checkFold", 0, 40), "fold");
  assert.equal(resolveAction("checkFold", 0, 40, "another street"), undefined);
});

test("the call amount is a full big blind even if the big blind is short", () => {
  const table = buildSnapshotView(
    buildSnapshot(1, { seatsPublic: buildSeats([495, 5], [0, 3], [500, 0]) }),
    buildRoom(3),
    2,
  );
  assert.equal(computeCallAmount(table, 2, 10), 10);
});
