import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  nickname: "Your nickname",
});
