import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Server } from "./harness/server";

interface LintReport {
  problems: { ruleId: string; message: string; location: { pointer: string }[] }[];
}

test("/openapi.json passes redocly's recommended rules", async (context) => {
  const server = await Server.create({});
  context.after(() => server.remove());
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["node_modules/@redocly/cli/bin/cli.js", "lint", "--format=json", `${server.url}/openapi.json`],
    { encoding: "utf8", env: { REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" } },
  );
  assert.equal(status, 0, stdout + stderr);
  const { problems }: LintReport = JSON.parse(stdout);
  // The project declares no licence, so that is the only warning.
  assert.deepEqual(
    problems.filter(({ ruleId }) => ruleId !== "info-license"),
    [],
  );
});
