import assert from "node:assert/strict";
import { test } from "node:test";
import { computeQuantileBound, parseMetrics } from "../src/operator/metrics";

const buildHistogram = (fastCount: number, slowCount: number, totalCount: number) =>
  parseMetrics(
    `# TYPE t histogram\nt_bucket{le="5e-05"} ${fastCount}\nt_bucket{le="0.1"} ${slowCount}\nt_bucket{le="+Inf"} ${totalCount}\n`,
    0,
  );

test("a quantile is bounded by its bucket, over all time or since a baseline sample", () => {
  const [before, now] = [buildHistogram(90, 90, 90), buildHistogram(90, 98, 100)];
  assert.equal(computeQuantileBound(now, undefined, "t", 0.5), 0.00005);
  assert.equal(computeQuantileBound(now, undefined, "t", 0.99), Infinity);
  assert.equal(computeQuantileBound(now, before, "t", 0.5), 0.1);
  assert.equal(computeQuantileBound(now, now, "t", 0.5), undefined);
});
