import type { Signal } from "@preact/signals";
import { Toggle } from "../../ui/fields";
import { createLazyComponent } from "../create-lazy-component";
import { waitForBigBlind } from "../preferences";
import { t } from "./strings";

export const JoinBuyInForm = createLazyComponent(
  async () => (await import("../money/BuyInForm")).JoinBuyInForm,
);

/** Returns the props of a Toggle for `preference`. */
export const bindPreference = (preference: Signal<boolean>) => ({
  checked: preference.value,
  onChange: (checked: boolean) => {
    preference.value = checked;
  },
});

export function WaitForBigBlindToggle() {
  return (
    <Toggle {...bindPreference(waitForBigBlind)} hint={t("waitForBigBlindHint")}>
      {t("waitForBigBlind")}
    </Toggle>
  );
}
