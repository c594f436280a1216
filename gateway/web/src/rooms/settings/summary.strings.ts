import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  seconds: "{count, number} s",
  minutes: "{count, number} min",
  stack: "{amount} {count, plural, one {chip} other {chips}}",
  buyInRange: "buy-in {min}–{max}",
  blinds: "blinds {blinds}",
  actionTimeout: "{duration} to act",
  rebuys: "rebuys",
  blindLevel: "rising every {duration}",
  houseRules: "{count, plural, one {# house rule} other {# house rules}}",
});
