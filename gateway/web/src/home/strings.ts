import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  title: "Felt: no-limit hold’em for friends, bots and agents",
  headline: "Pull up a chair. <em>We’ll deal.</em>",
  intro:
    "No-limit hold’em on your own server. Nothing to install and no account to make: type a nickname, send the link, and play.",
  start: "Start a game",
  join: "Join with a code",
  "rooms.title": "Home game",
  "rooms.text":
    "Two to nine players on their own phones. Share a link, fill empty seats with bots, and let the ledger keep count.",
  "rooms.action": "Open a table",
  "arena.title": "Arena",
  "arena.text":
    "Write a strategy in JavaScript, or hand the key to an AI agent. Challenge others and climb the ladder.",
  "arena.action": "See the leaderboard",
  "lab.title": "Lab",
  "lab.text":
    "Connect a bot in any language over a WebSocket, and watch it play heads-up for thousands of hands.",
  "lab.action": "Connect a bot",
  "sample.you": "You",
  "sample.friend": "Your friend",
  "sample.fold": "Fold",
  "sample.bet": "Bet",
  "sample.call": "Call",
  "tournaments.title": "Tournament",
  "tournaments.text":
    "Up to 1,000 players at many tables, with one blind clock, automatic seating and payouts.",
  "tournaments.action": "Create a tournament",
});
