import { joinClasses } from "../ui/classes";
import { Card } from "./Card";
import { buildPositionStyle, type Point } from "./geometry";
import { formatBoardName } from "./names";
import { t } from "./strings";
import type { TableView } from "./view";
import "./board.css";

const CARD_INDEXES = [0, 1, 2, 3, 4];

/** The community cards: one row, or two smaller rows if the hand is run twice. */
export function Board({ view, centre }: { view: TableView; centre: Point }) {
  const { board, secondBoard, rabbitCards, highlight, boardHighlights } = view;
  return (
    <div class={joinClasses("piece board", secondBoard && "twice")} style={buildPositionStyle(centre)}>
      {secondBoard ? (
        [board, secondBoard].map((cards, index) => (
          <BoardRow
            key={index}
            label={formatBoardName(index)}
            cards={cards}
            highlight={boardHighlights?.[index]}
          />
        ))
      ) : (
        <BoardRow
          key={0}
          label={t(board.length > 0 ? "board" : "emptyBoard")}
          cards={board}
          rabbitCards={rabbitCards}
          highlight={highlight}
        />
      )}
    </div>
  );
}

interface BoardRowProps {
  label: string;
  cards: string[];
  rabbitCards?: string[];
  highlight?: string[];
}

function BoardRow({ label, cards, rabbitCards = [], highlight }: BoardRowProps) {
  const allCards = [...cards, ...rabbitCards];
  return (
    <div class="board-row">
      <span class="sr-only">{label}</span>
      {CARD_INDEXES.map((index) => {
        const card = allCards[index];
        return (
          <span
            key={index}
            class={joinClasses("board-slot", card && index >= cards.length && "rabbit")}
            style={{ "--order": index < 3 ? index : 0 }}
          >
            {card && index === cards.length && <span class="sr-only">{t("rabbitCards")}</span>}
            {card && <Card card={card} highlight={highlight} />}
          </span>
        );
      })}
    </div>
  );
}
