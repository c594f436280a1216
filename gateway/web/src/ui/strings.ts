import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  unknownError: "The request failed ({code}).",
  unexpectedError: "Something went wrong. Reload the page.",
  copyFailed: "This browser would not copy. Select the text and copy it yourself.",
  copied: "Copied",
  close: "Close",
  cancel: "Cancel",
  loading: "Loading…",
  retry: "Try again",
});
