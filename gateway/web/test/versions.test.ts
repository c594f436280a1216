import assert from "node:assert/strict";
import { test } from "node:test";
import { VersionTracker } from "../src/rooms/match/versions";
import { buildEvent, buildSnapshot } from "./fixtures";

const buildEventAt = (version: number) => buildEvent(version, "handEnded", {});

function createTracker(version: number) {
  const gaps = { count: 0 };
  const versions = new VersionTracker(() => gaps.count++);
  versions.applySnapshot(buildSnapshot(version));
  return { versions, gaps };
}

test("joining mid-match is not a version gap", () => {
  assert.equal(createTracker(40).gaps.count, 0);
});

test("each event is returned once, with the next snapshot", () => {
  const { versions, gaps } = createTracker(4);
  for (const version of [4, 5, 5, 6, 3]) versions.bufferEvent(buildEventAt(version));
  assert.deepEqual(versions.applySnapshot(buildSnapshot(6)), {
    events: [buildEventAt(5), buildEventAt(6)],
    snapshot: buildSnapshot(6),
    isComplete: true,
  });
  assert.deepEqual(
    versions.applySnapshot(buildSnapshot(6))?.events,
    [],
    "a snapshot of the same version still applies",
  );
  assert.equal(gaps.count, 0);
});

test("out-of-order events trigger a sync and are sorted by version", () => {
  const { versions, gaps } = createTracker(4);
  versions.bufferEvent(buildEventAt(6));
  versions.bufferEvent(buildEventAt(5));
  assert.equal(gaps.count, 1);
  assert.deepEqual(versions.applySnapshot(buildSnapshot(6))?.events, [buildEventAt(5), buildEventAt(6)]);
});

test("a snapshot after a version gap triggers a sync and is applied", () => {
  const { versions, gaps } = createTracker(4);
  assert.equal(versions.applySnapshot(buildSnapshot(9))?.isComplete, false);
  assert.equal(gaps.count, 1);
});

test("a stale snapshot is dropped, even if it belongs to another hand", () => {
  const { versions } = createTracker(4);
  assert.equal(versions.applySnapshot(buildSnapshot(3, {}, 7)), undefined);
  versions.bufferEvent(buildEventAt(5));
  assert.equal(versions.applySnapshot(buildSnapshot(4)), undefined);
});
