import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  messages: "Messages",
  noMessages: "No messages yet.",
  message: "Message",
  send: "Send",
  reactions: "Quick reactions",
  mute: "Mute",
  muteLabel: "Mute {name}",
  unmute: "Unmute {name}",
  muted: "The host has muted you.",
  chatOff: "The host has turned chat off.",
  readOnly: "Take a seat to write in the chat.",
  rateLimited: "Too many messages. Try again in {seconds, plural, one {# second} other {# seconds}}.",
});
