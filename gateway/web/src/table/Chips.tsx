import { useRef } from "preact/hooks";
import { formatLabelChips } from "./compact-chips";
import { buildPositionStyle, type Point, type SeatPosition } from "./geometry";
import "./chips.css";

/** The minimum amount of each chip colour after the first. */
const DENOMINATIONS = [25, 100, 500, 5000];

export function Chip({ amount }: { amount: number }) {
  return <span class={`chip chip-${DENOMINATIONS.filter((threshold) => amount >= threshold).length}`} />;
}

interface SeatChipsProps {
  bet: number;
  wonAmount: number;
  position: SeatPosition;
  pot: Point;
}

/** A seat's bet and winnings, with animations from the seat, to the pot and from the pot. */
export function SeatChips({ bet, wonAmount, position, pot }: SeatChipsProps) {
  const lastBet = useRef(0);
  if (bet > 0) lastBet.current = bet;

  // Hidden from screen readers, because Seat has accessible text for these amounts.
  return (
    <div aria-hidden="true">
      {bet > 0 && (
        <div key={bet} class="piece bet" style={buildPositionStyle(position.bet, position.seat)}>
          <Chip amount={bet} />
          {formatLabelChips(bet)}
        </div>
      )}
      {bet === 0 && lastBet.current > 0 && (
        <div class="swept" style={buildPositionStyle(position.bet, pot)}>
          <Chip amount={lastBet.current} />
        </div>
      )}
      {wonAmount > 0 && (
        <div class="piece bet winnings" style={buildPositionStyle(position.bet, pot)}>
          +{formatLabelChips(wonAmount)}
        </div>
      )}
    </div>
  );
}
