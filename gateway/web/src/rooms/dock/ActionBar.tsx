import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Dialog";
import { formatShortChips } from "../../ui/format";
import { useKeys } from "../../ui/useKeys";
import type { PrivateSnapshot } from "../../wire/rooms";
import { computeAllInTotal, computeRaiseRange, isCallAllIn } from "../match/raise-amounts";
import { shortcuts } from "../preferences";
import type { Room } from "../room";
import { Sizing } from "./Sizing";
import { t } from "./strings";

/**
 * The buttons are disabled for this long, so that a tap intended for a pre-action does not activate its
 * replacement.
 */
const INPUT_GUARD_MS = 300;

/** The dock on the player's turn. */
export function ActionBar({ room, turn }: { room: Room; turn: PrivateSnapshot }) {
  const root = useRef<HTMLFormElement>(null);
  const range = computeRaiseRange(turn);
  const [amount, setAmount] = useState(range?.min ?? 0);
  const [isInputEnabled, setInputEnabled] = useState(false);
  const [isConfirmingFold, setConfirmingFold] = useState(false);
  useEffect(() => {
    // The form receives focus instead of a button, so that an accidental Enter does not activate one.
    if (document.activeElement === document.body) root.current?.focus({ preventScroll: true });
    const timer = setTimeout(() => setInputEnabled(true), INPUT_GUARD_MS);
    return () => clearTimeout(timer);
  }, []);

  const canCheck = turn.callAmount === 0;
  const isAllIn = amount === computeAllInTotal(turn);
  const canRaise =
    range !== undefined && Number.isInteger(amount) && amount >= range.min && amount <= range.max;
  const handleFold = () => (canCheck ? setConfirmingFold(true) : room.submitAction("fold"));
  const handleCall = () => room.submitAction(canCheck ? "check" : "call");
  const handleRaise = () =>
    canRaise && (isAllIn ? room.submitAction("allin") : room.submitAction("raise", amount));
  useKeys(root, shortcuts.value && isInputEnabled ? { f: handleFold, c: handleCall, r: handleRaise } : {});

  const raiseLabel = t(turn.currentBet === 0 ? "bet" : "raiseTo");
  const getShortcut = (letter: string) => (shortcuts.value ? letter : undefined);
  return (
    <form
      ref={root}
      class="action-bar"
      aria-label={t("yourTurn")}
      tabIndex={-1}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        handleRaise();
      }}
    >
      {range && range.max > range.min && (
        <Sizing
          turn={turn}
          range={range}
          unit={room.viewState.value.status?.smallBlind ?? 1}
          amount={amount}
          isValid={canRaise}
          onChange={setAmount}
        />
      )}
      <fieldset class="choices" disabled={!isInputEnabled}>
        <Button tone="danger" aria-keyshortcuts={getShortcut("F")} onClick={handleFold}>
          {t("fold")}
        </Button>
        <Button class="stay" aria-keyshortcuts={getShortcut("C")} onClick={handleCall}>
          {t(canCheck ? "check" : isCallAllIn(turn) ? "callAllIn" : "call")}{" "}
          {!canCheck && <b>{formatShortChips(turn.callAmount)}</b>}
        </Button>
        {range && (
          <Button type="submit" tone="primary" aria-keyshortcuts={getShortcut("R")} disabled={!canRaise}>
            {isAllIn ? t("allIn") : raiseLabel}{" "}
            <b>
              {canRaise
                ? formatShortChips(amount)
                : `${formatShortChips(range.min)}–${formatShortChips(range.max)}`}
            </b>
          </Button>
        )}
      </fieldset>
      {isConfirmingFold && (
        <Confirm
          title={t("confirmFoldTitle")}
          confirm={t("confirmFold")}
          onConfirm={() => room.submitAction("fold")}
          onClose={() => setConfirmingFold(false)}
        >
          {t("confirmFoldText")}
        </Confirm>
      )}
    </form>
  );
}
