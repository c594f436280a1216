// Summarizes paired runs. The host's speed drifts, so a ratio is computed within each pair.

export function computeMedian(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export interface Pair {
  peer: number;
  felt: number;
}

const formatNumber = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function printTableHeader(...columns: string[]) {
  console.log(`\n| ${columns.join(" | ")} |\n|${"---|".repeat(columns.length)}`);
}

/** Prints both medians, and the median and range of Felt's lead, which is above 1 if Felt is better. */
export function printComparison(label: string, pairs: Pair[], isHigherBetter = false) {
  const leads = pairs.map(({ peer, felt }) => (isHigherBetter ? felt / peer : peer / felt));
  const range = `${Math.min(...leads).toFixed(2)} to ${Math.max(...leads).toFixed(2)}`;
  const peer = formatNumber(computeMedian(pairs.map((pair) => pair.peer)));
  const felt = formatNumber(computeMedian(pairs.map((pair) => pair.felt)));
  console.log(`| ${label} | ${peer} | ${felt} | ${computeMedian(leads).toFixed(2)} (${range}) |`);
}
