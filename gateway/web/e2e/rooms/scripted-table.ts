import type { Language } from "../../src/i18n/language";
import type { ServerMessage } from "../../src/rooms/net/messages";
import * as fixture from "../../test/fixtures";
import type { FeltFixture } from "../harness/felt";

/** Opens the real page as user "u0" on a mock socket, and returns a function that sends it server messages. */
export async function openScriptedTable(felt: FeltFixture, initScript?: string, language?: Language) {
  const page = await felt.newPage({ language });
  if (initScript) await page.addInitScript(initScript);
  let sendMessages = (..._: ServerMessage[]) => {};
  await page.route("**/api/me", (route) =>
    route.fulfill({ json: { user: { id: "u0", displayName: "Ana", guest: true } } }),
  );
  await page.routeWebSocket("**/ws/poker", (socket) => {
    sendMessages = (...messages) => messages.map((message) => socket.send(JSON.stringify(message)));
    socket.onMessage((text) => {
      const { type: request, requestId } = JSON.parse(String(text));
      sendMessages({
        ...fixture.buildEnvelope("ack"),
        ok: true,
        request,
        requestId,
        roomId: "r_a",
        roomCode: "AB3K9M",
        seatId: 0,
      });
      if (request === "room.join") sendMessages(fixture.buildRoom(1));
    });
    sendMessages({
      ...fixture.buildEnvelope("session.ready"),
      userId: "u0",
      displayName: "Ana",
      defaults: fixture.SETTINGS,
    });
  });
  await page.goto("/texas-holdem/?room=AB3K9M");
  await page.locator(".dock .primary").waitFor();
  return { page, sendMessages: (...messages: ServerMessage[]) => sendMessages(...messages) };
}
