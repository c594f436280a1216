import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { AgentContext, Challenge, StoredMatch } from "../../src/wire/arena";
import { getButton, setUpFelt } from "../harness/felt";
import { readSnippet } from "../harness/steps";
import { registerAccount } from "./checks";

const felt = setUpFelt({ ARENA_COOLDOWN_MS: "500" });

const STRATEGY = "function onTurn(me, enemy, game) { game.toCall ? me.call() : me.check(); }";

/** Creates a player on the page, and returns the server entry of the configuration that the dialog displays. */
async function createConfiguration(username: string): Promise<{ url: string; headers: HeadersInit }> {
  const page = await felt.newPage();
  await registerAccount(page, username);
  await page.goto("/arena/");
  await getButton(page, "New player").click();
  await page.getByLabel("Name", { exact: true }).fill("Ace");
  await getButton(page, "Create player").click();
  const { url, headers } = JSON.parse(await readSnippet(page, "MCP configuration")).mcpServers.felt;
  assert.equal(url, new URL("/mcp", page.url()).href);
  // Only the browser resolves the page's host name.
  return { url: `${felt.server.url}/mcp`, headers };
}

for (const [mode, protocolVersion] of [
  ["legacy", "2025-11-25"],
  ["auto", "2026-07-28"],
] as const) {
  test(`the official client plays over protocol ${protocolVersion} with the dialog's configuration`, async () => {
    const { url, headers } = await createConfiguration(mode);
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    const errors: Error[] = [];
    client.onerror = (error) => errors.push(error);
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
    assert.equal(client.getNegotiatedProtocolVersion(), protocolVersion);

    const calledTools: string[] = [];
    async function callTool<T>(name: string, args?: Record<string, unknown>): Promise<T> {
      const result = await client.callTool({ name, arguments: args });
      assert.ok(!result.isError, JSON.stringify(result.content));
      calledTools.push(name);
      return result.structuredContent as T;
    }
    const [guide] = (await client.listResources()).resources;
    const [content] = (await client.readResource({ uri: guide?.uri ?? "" })).contents;
    assert.match(content && "text" in content ? content.text : "", /function onTurn/);

    await callTool("publish_code", { code: STRATEGY, submittedBy: "a test" });
    assert.equal((await callTool<AgentContext>("get_player")).code?.code, STRATEGY);
    // These three calls succeed only if each waits for the cooldown.
    await callTool("simulate", { structureId: "turbo", opponentId: "calling-carl" });
    await callTool("evaluate", { structureId: "turbo", opponentId: "tight-tina", hands: 100 });
    const { match } = await callTool<Challenge>("challenge", { opponentPlayerId: "calling-carl" });
    assert.equal((await callTool<StoredMatch>("get_match", { urlId: match.urlId })).match.urlId, match.urlId);
    for (const name of ["list_matches", "get_leaderboard", "find_opponents"]) await callTool(name);
    assert.deepEqual((await client.listTools()).tools.map(({ name }) => name).sort(), calledTools.sort());

    assert.equal((await client.callTool({ name: "challenge", arguments: {} })).isError, true);
    assert.deepEqual(errors, []);
    await client.close();
  });
}
