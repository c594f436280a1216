// Parses the server's /metrics response: the Prometheus text format, without timestamps.

export interface MetricsSample {
  timestampMs: number;
  /** Keyed by metric name. `labels` is the unparsed label string: `kind="room",le="0.5"`. */
  series: Map<string, { labels: string; value: number }[]>;
}

export function parseMetrics(text: string, timestampMs: number): MetricsSample {
  const series: MetricsSample["series"] = new Map();
  for (const [, name = "", labels = "", value] of text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm)) {
    series.set(name, [...(series.get(name) ?? []), { labels, value: Number(value) }]);
  }
  return { timestampMs, series };
}

/** Sums the series of metric `name` whose labels include `label`, such as `kind="room"`. */
export function sumSeries(sample: MetricsSample | undefined, name: string, label = ""): number {
  const series = sample?.series.get(name) ?? [];
  return series.reduce((sum, { labels, value }) => (labels.includes(label) ? sum + value : sum), 0);
}

/** Returns [label value, series value] pairs for metric `name`, which must have exactly one label. */
export const listSeriesByLabel = (sample: MetricsSample, name: string): [string, number][] =>
  (sample.series.get(name) ?? []).map(({ labels, value }) => [labels.split('"')[1] ?? "", value]);

/**
 * Returns the upper bound of the histogram bucket that contains `quantile` of the observations between `baseline`
 * and `latest`. It is Infinity for the overflow bucket, and undefined if there are no observations.
 */
export function computeQuantileBound(
  latest: MetricsSample,
  baseline: MetricsSample | undefined,
  name: string,
  quantile: number,
): number | undefined {
  const countObservations = (bound: string) =>
    sumSeries(latest, `${name}_bucket`, `le="${bound}"`) -
    sumSeries(baseline, `${name}_bucket`, `le="${bound}"`);
  const count = countObservations("+Inf");
  if (count <= 0) return undefined;
  const bounds = (latest.series.get(`${name}_bucket`) ?? []).map(
    ({ labels }) => labels.match(/le="([^"]+)"/)?.[1] ?? "",
  );
  const bound = bounds.find((candidate) => countObservations(candidate) >= quantile * count);
  return bound === "+Inf" ? Infinity : Number(bound);
}
