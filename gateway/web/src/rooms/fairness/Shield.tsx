import type { Verdict } from "./hand-record";

const OUTLINE = "M12 3l8 3v6c0 4.5-3.2 7.7-8 9-4.8-1.3-8-4.5-8-9V6z";
/** Each status has its own symbol, so that colour is not the only distinction. */
const SYMBOLS = {
  pending: "",
  verified: "M8.5 12l2.5 2.5 4.5-5",
  unverified: "M9 12h6",
  failed: "M9.5 9.5l5 5m0-5-5 5",
};

export function Shield({ status }: { status: Verdict["status"] }) {
  return (
    <svg class={`icon shield ${status}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={OUTLINE + SYMBOLS[status]} />
    </svg>
  );
}
