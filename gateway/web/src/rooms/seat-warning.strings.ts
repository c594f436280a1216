import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  warning:
    "You have a seat at table {roomCode} as a guest. If you go on, you lose that seat and its chips. Creating an account keeps both.",
});
