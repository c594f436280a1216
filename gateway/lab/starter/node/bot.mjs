// A bot for Felt's lab (protocol lab-v1). Change decide() to change how it plays.
import WebSocket from "ws";

const url = process.env.FELT_URL ?? "ws://127.0.0.1:3003/ws/bot";
const token = process.env.FELT_TOKEN?.trim();

/**
 * @typedef {{seat: number, stack: number, contribution: number, total: number}} Seat
 * @typedef {{fold: boolean, check: boolean, call: number | null, raiseTo: {min: number, max: number} | null}} Legal
 * @typedef {{board: string[], pot: number, bigBlind: number, hero: Seat & {cards: string[]}, opponent: Seat, legal: Legal}} State
 */

/**
 * Raise once a street with a pair, call cheap bets, and otherwise check or fold.
 * @param {State} state
 * @returns {{kind: "fold" | "check" | "call"} | {kind: "raise_to", amount: number}}
 */
function decide({ board, pot, bigBlind, hero, opponent, legal }) {
  const ranks = hero.cards.map((card) => card[0]);
  const paired = ranks[0] === ranks[1] || board.some((card) => ranks.includes(card[0]));
  if (paired && legal.raiseTo && hero.contribution <= bigBlind) {
    const targetAmount = opponent.contribution + Math.floor((pot * 2) / 3);
    return {
      kind: "raise_to",
      amount: Math.min(Math.max(targetAmount, legal.raiseTo.min), legal.raiseTo.max),
    };
  }
  if (legal.call === null) return { kind: "check" };
  return { kind: paired || legal.call <= bigBlind ? "call" : "fold" };
}

/** @param {string} reason */
function exitWithError(reason) {
  console.error(reason);
  process.exit(1);
}

function connect() {
  const socket = new WebSocket(url, {
    headers: { Authorization: `Bearer ${token}` },
    handshakeTimeout: 10_000,
  });
  /** @param {object} message */
  const send = (message) => socket.send(JSON.stringify(message));
  // The server pings a quiet bot, so a minute of silence means that the network has gone.
  const idleTimer = setTimeout(() => socket.terminate(), 60_000);

  socket.on("open", () => send({ type: "hello", protocol: "lab-v1" }));
  socket.on("ping", () => idleTimer.refresh());
  socket.on("message", (text) => {
    idleTimer.refresh();
    const message = JSON.parse(text.toString());
    if (message.type === "action.request") {
      send({ type: "action.submit", requestId: message.requestId, action: decide(message.state) });
    } else if (message.type === "session.accepted") {
      console.log(`Connected as ${message.botId}.`);
    } else if (message.type === "match.finished") {
      console.log(`Match over after ${message.handsPlayed} hands. Chips by seat: ${message.net}`);
    } else if (message.type === "action.rejected" || message.type === "error") {
      const report = ["session_replaced", "token_revoked"].includes(message.reason)
        ? exitWithError
        : console.error;
      report(`${message.reason}: ${message.message}`);
    }
  });
  socket.on("error", (error) => {
    if (error.message.endsWith("response: 401")) exitWithError("The server refused the token in FELT_TOKEN.");
    console.error(error.message);
  });
  socket.on("close", () => {
    clearTimeout(idleTimer);
    console.error("Disconnected. Trying again in a second.");
    setTimeout(connect, 1000);
  });
}

if (!token) exitWithError("Set FELT_TOKEN to your bot's token.");
connect();
