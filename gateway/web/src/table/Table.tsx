import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useSize } from "../ui/useSize";
import { Board } from "./Board";
import { SeatChips } from "./Chips";
import { buildPositionStyle, computeGeometry } from "./geometry";
import { Pots } from "./Pots";
import { Seat } from "./Seat";
import { t } from "./strings";
import { VacantSeat } from "./VacantSeat";
import type { TableView } from "./view";
import "./table.css";

interface TableProps {
  view: TableView;
  /** The accessible name, which distinguishes multiple tables on one page. */
  label?: string;
  /** Called with the ID of the vacant seat that is clicked. */
  onTakeSeat?: (id: number) => void;
  /** Rendered at the table's centre instead of the board and the pots. */
  children?: ComponentChildren;
}

function sumWinnings(view: TableView, seat: number): number {
  const shares = (view.pots ?? []).flatMap((pot) => pot.winners ?? []);
  return shares.reduce((sum, share) => sum + (share.seat === seat ? share.amount : 0), 0);
}

/** The poker table, for one to nine seats. It fills its parent, which must have a height. */
export function Table({ view, label = t("table"), onTakeSeat, children }: TableProps) {
  const containerRef = useRef<HTMLElement>(null);
  const { width, height } = useSize(containerRef);
  // A dead button may be on a seat that has no occupant.
  const buttonIds = view.buttonSeat === undefined ? [] : [view.buttonSeat];
  const ids = [
    ...new Set([...view.seats.map((seat) => seat.id), ...(view.vacantSeats ?? []), ...buttonIds]),
  ].sort((a, b) => a - b);
  const geometry = computeGeometry(width, height, ids.length);

  const heroIndex = Math.max(0, ids.indexOf(view.heroSeat ?? view.seats[0]?.id ?? -1));
  const seatSlots = [...ids.slice(heroIndex), ...ids.slice(0, heroIndex)].flatMap((id, index) => {
    const position = geometry.positions[index];
    return position
      ? [{ id, seat: view.seats.find((seat) => seat.id === id), position, wonAmount: sumWinnings(view, id) }]
      : [];
  });

  return (
    <section class="table-box" ref={containerRef} aria-label={label}>
      {width > 0 && (
        <div
          class={`table ${geometry.shape}`}
          style={{
            width: `${geometry.width}px`,
            height: `${geometry.height}px`,
            fontSize: `${geometry.fontSize}px`,
          }}
        >
          <div class="cloth" />
          <ul class="plain" aria-label={t("seats")}>
            {seatSlots.map(({ id, seat, position, wonAmount }, index) =>
              seat ? (
                <Seat
                  key={id}
                  seat={seat}
                  view={view}
                  isHero={index === 0}
                  wonAmount={wonAmount}
                  isSpeechOnLeft={position.seat.x > geometry.width * 0.55}
                  style={buildPositionStyle(position.seat, geometry.board)}
                />
              ) : id === view.buttonSeat ? (
                <li key={id} class="piece dead-button" style={buildPositionStyle(position.seat)}>
                  <span class="dealer" role="img" aria-label={t("deadButton")} />
                </li>
              ) : (
                <VacantSeat
                  key={id}
                  id={id}
                  style={buildPositionStyle(position.seat)}
                  onTake={() => onTakeSeat?.(id)}
                />
              ),
            )}
          </ul>
          {seatSlots.map(({ id, seat, position, wonAmount }) => (
            <SeatChips
              key={`${view.handKey}/${id}`}
              bet={seat?.bet ?? 0}
              wonAmount={wonAmount}
              position={position}
              pot={geometry.pot}
            />
          ))}
          {children ? (
            <div class="piece centrepiece" style={buildPositionStyle(geometry.board)}>
              {children}
            </div>
          ) : (
            <>
              <Board key={view.handKey} view={view} centre={geometry.board} />
              <Pots view={view} geometry={geometry} />
            </>
          )}
        </div>
      )}
    </section>
  );
}
