/** The server's tolerance for the sum, in percentage points. */
const SUM_TOLERANCE = 0.1;
const MIN_PERCENTAGE = 0.01;

function isValidSchedule(percentages: number[]): boolean {
  const sum = percentages.reduce((total, percentage) => total + percentage, 0);
  return (
    Math.abs(sum - 100) <= SUM_TOLERANCE &&
    percentages.every(
      (percentage, index) => percentage >= MIN_PERCENTAGE && percentage <= (percentages[index - 1] ?? 100),
    )
  );
}

/**
 * Parses percentages by place. A comma is a separator, or a decimal comma if only that makes the list valid. Returns
 * undefined unless they sum to 100 and do not increase, and an empty list for a blank `text`.
 */
export function parsePayouts(text: string): number[] | undefined {
  const normalized = text.normalize("NFKC");
  if (!normalized.trim()) return [];
  return [normalized, normalized.replace(/(\d),(\d)/g, "$1.$2")]
    .map((candidate) =>
      candidate
        .split(/[\s,;/、%]+/)
        .filter(Boolean)
        .map(Number),
    )
    .find(isValidSchedule);
}
