import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  title: "Fair deal",
  loadFailed: "This page cannot verify the deal. Reload it to try again.",
});
