import { formatCardName } from "../../table/cards";
import { formatList, isolateBidi } from "../../ui/format";
import { getVerdict, type HandRecord } from "./hand-record";
import { t } from "./strings";

/** Returns the reason for the verdict of `record`, or "" if it is pending, or verified with every secret. */
export function describeVerdict(record: HandRecord): string {
  const verdict = getVerdict(record);
  switch (verdict.status) {
    case "failed":
      return t(`failed.${verdict.reason}`, { card: verdict.card ? formatCardName(verdict.card) : "" });
    case "unverified":
      return t(`unverified.${verdict.reason}`);
    case "verified": {
      const names = verdict.withheldSeatIds.map((seatId) =>
        isolateBidi(record.names[seatId] ?? t("seat", { seat: seatId + 1 })),
      );
      return names.length > 0 ? t("withheld", { names: formatList(names) }) : "";
    }
    default:
      return "";
  }
}
