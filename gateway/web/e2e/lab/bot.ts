import WebSocket from "ws";
import { Protocol, type State } from "../../src/wire/lab";

type Strategy = (state: State) => object | Promise<object>;

/** Checks or calls, and goes all-in in every fifth hand. */
const callOrShove: Strategy = ({ hand, legal: { check, raiseTo } }) =>
  raiseTo && hand % 5 === 0 ? { kind: "raise_to", amount: raiseTo.max } : { kind: check ? "check" : "call" };

export function connectBot(serverUrl: string, token: string, chooseAction = callOrShove): WebSocket {
  const socket = new WebSocket(`${serverUrl}/ws/bot`, { headers: { Authorization: `Bearer ${token}` } });
  const sendMessage = (message: object) => socket.send(JSON.stringify(message));
  socket.on("open", () => sendMessage({ type: "hello", protocol: Protocol }));
  socket.on("message", async (data) => {
    const { type, requestId, state } = JSON.parse(String(data));
    if (type === "action.request")
      sendMessage({ type: "action.submit", requestId, action: await chooseAction(state) });
  });
  return socket;
}
