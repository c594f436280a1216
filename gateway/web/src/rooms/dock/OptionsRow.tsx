import { InlineCards } from "../../table/Card";
import { formatCardName } from "../../table/cards";
import { Button } from "../../ui/Button";
import { createDialogOpener } from "../dialogs/open";
import type { Room } from "../room";
import { hasPlayerOptions } from "./PlayerOptions";
import { t } from "./strings";
import "./options-row.css";

/** A row of small buttons at the top of the dock: show cards, rabbit hunt and the player's options. */
export function OptionsRow({ room }: { room: Room }) {
  const { disclosure } = room;
  const { settings } = room.snapshot.value;
  const view = room.view.value;
  const { handKey } = view;
  const ownSeat = view.seats.find((seat) => seat.id === view.heroSeat);
  const holeCards = ownSeat?.cards?.filter((card) => card !== null) ?? [];
  const shownCards = ownSeat?.shownCards ?? [];
  const selection = disclosure.getSelection(handKey);
  const isSent = disclosure.isSent(handKey);
  // The display may lag behind the server, which rejects both requests once it has dealt the next hand.
  const isExpired = !disclosure.isCurrentHand(handKey);
  const isRunOut = view.seats.some((seat) => seat.equity !== undefined);

  const renderCardToggle = (card: string) => {
    const isSelected = selection.cards.includes(card) || shownCards.includes(card);
    const label = t(view.pot > 0 ? "showAfterHand" : "showNow", { card: formatCardName(card) });
    return (
      <Button
        key={card}
        small
        aria-label={label}
        title={label}
        aria-pressed={isSelected}
        disabled={isExpired || (isSelected && isSent)}
        onClick={() => disclosure.toggleCard(handKey, card)}
      >
        <InlineCards cards={[card]} />
      </Button>
    );
  };
  return (
    <div class="options-row">
      {holeCards.length > shownCards.length && (
        <span class="show-cards">
          <span class="muted" aria-hidden="true">
            {t("show")}
          </span>
          {holeCards.map(renderCardToggle)}
        </span>
      )}
      {settings.rabbitHunt && view.board.length < 5 && !isRunOut && (
        <Button
          small
          title={t("rabbitHint")}
          aria-pressed={selection.huntsRabbit}
          disabled={isExpired || (selection.huntsRabbit && isSent)}
          onClick={() => disclosure.toggleRabbitHunt(handKey)}
        >
          {t("rabbit")}
        </Button>
      )}
      {hasPlayerOptions(settings) && (
        <Button small onClick={createDialogOpener("playerOptions")}>
          {t("options")}
        </Button>
      )}
    </div>
  );
}
