import { Icon } from "../ui/Icon";
import type { buildPositionStyle } from "./geometry";
import { t } from "./strings";

interface VacantSeatProps {
  id: number;
  style: ReturnType<typeof buildPositionStyle>;
  onTake: () => void;
}

/** A vacant seat, with a button to move to it. */
export function VacantSeat({ id, style, onTake }: VacantSeatProps) {
  return (
    <li class="piece vacant" style={style}>
      <button type="button" aria-label={t("sitHereLabel", { number: id + 1 })} onClick={onTake}>
        <Icon name="plus" />
        {t("sitHere")}
      </button>
    </li>
  );
}
