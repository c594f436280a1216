import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  "language.title": "Language",
  "language.current": "Language: {name}",
  "language.note": "The Chinese and Russian translations were made by a language model.",
  play: "Play",
  arena: "Arena",
  lab: "Lab",
  home: "Felt home",
  signIn: "Sign in",
  skip: "Skip to content",
  sections: "Sections",
  playChips: "Play chips only.",
  operator: "Operator",
  licences: "Licences",
  pageError: "This page ran into a fault.",
  sessionEnded: "Your session has ended. Sign in again.",
  tournaments: "Tournaments",
});
