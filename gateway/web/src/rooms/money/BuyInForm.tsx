import { useId, useState } from "preact/hooks";
import { Form } from "../../ui/Form";
import { Slider } from "../../ui/fields";
import { formatChips } from "../../ui/format";
import { showToast } from "../../ui/messages";
import { Empty } from "../../ui/states";
import type { BuyInRange } from "../../wire/rooms";
import { joinRoom } from "../client";
import { closeDialog } from "../dialogs/open";
import type { Room } from "../room";
import { getBuyInOffer } from "./buy-in";
import { t } from "./buy-in.strings";

const SLIDER_STEP_COUNT = 100;

interface BuyInFormProps {
  range: BuyInRange;
  hint: string;
  formatSubmitLabel: (amount: number) => string;
  onSubmit: (amount: number) => Promise<unknown>;
}

function BuyInForm({ range, hint, formatSubmitLabel, onSubmit }: BuyInFormProps) {
  const { min, max } = range;
  const inputId = useId();
  const [typedText, setTypedText] = useState<string>();
  const text = typedText ?? String(range.default);
  const amount = Number(text);
  // Slider values are multiples of a power of ten, except at the two limits.
  const step = 10 ** Math.max(0, Math.ceil(Math.log10((max - min) / SLIDER_STEP_COUNT / 2)));
  const firstStep = Math.floor(min / step);
  return (
    <Form submit={formatSubmitLabel(amount)} onSubmit={() => onSubmit(amount)}>
      {min < max && (
        <div class="field">
          <label for={inputId}>{t("amount", { min, max })}</label>
          <input
            id={inputId}
            class="input"
            type="number"
            inputMode="numeric"
            min={min}
            max={max}
            required
            value={text}
            onInput={(event) => setTypedText(event.currentTarget.value)}
          />
          <Slider
            label={t("slider")}
            value={Math.round(amount / step) - firstStep}
            max={Math.ceil(max / step) - firstStep}
            valueText={formatChips(amount)}
            onChange={(index) =>
              setTypedText(String(Math.min(max, Math.max(min, (firstStep + index) * step))))
            }
          />
        </div>
      )}
      <p class="muted small">{hint}</p>
    </Form>
  );
}

/** Repeats `room.join` with a buy-in from `range`. */
export function JoinBuyInForm({ roomCode, range }: { roomCode: string; range: BuyInRange }) {
  return (
    <BuyInForm
      range={range}
      hint={t("joinHint")}
      formatSubmitLabel={(amount) => t("submit.buyIn", { amount })}
      onSubmit={(buyIn) => joinRoom(roomCode, { buyIn })}
    />
  );
}

/** A seated player's first buy-in, rebuy or top-up. */
export function BuyInSheet({ room }: { room: Room }) {
  const offer = getBuyInOffer(room);
  if (!offer) return <Empty title={t("unavailable")} />;
  const { roomCode, settings, ownerId } = room.snapshot.value;
  const needsApproval = settings.joinApproval && ownerId !== room.userId;

  const buyChips = async (amount: number) => {
    if (offer.kind === "buyIn") await joinRoom(roomCode, { buyIn: amount });
    else if (offer.kind === "rebuy") await room.sendRequest("game.rebuy", { rebuy: true, buyIn: amount });
    else if ((await room.sendRequest("game.topUp", { amount })).status !== "pending")
      showToast(t("topUpAccepted", { amount }));
    closeDialog();
  };
  return (
    <BuyInForm
      key={offer.kind}
      range={offer}
      hint={`${t(`hint.${offer.kind}`)} ${needsApproval ? t("needsApproval") : ""}`}
      formatSubmitLabel={(amount) => t(`submit.${offer.kind}`, { amount })}
      onSubmit={buyChips}
    />
  );
}
