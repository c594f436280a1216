import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { loadMessages } from "../src/i18n/define";
import { ApiError } from "../src/shell/api";
import { formatError, ServerError } from "../src/ui/errors";

test("an error is worded from its code, field and limit", () => {
  assert.equal(
    formatError(new ApiError(400, { code: "field_too_long", field: "displayName", limit: 32 })),
    "Your name must be at most 32 characters.",
  );
  assert.equal(formatError(new ApiError(502)), "The server cannot be reached. Check your connection.");
});

test("a reason takes precedence over the code, and the server's message is never displayed", () => {
  const formatDetails = (code: string, reason: string) =>
    formatError(new ServerError("English", { code, reason }));
  assert.equal(formatDetails("forbidden", "hand_void"), "This hand is void.");
  assert.equal(formatDetails("not_found", "new_reason"), "That was not found.");
  assert.equal(formatDetails("new_code", "new_reason"), "The request failed (new_code).");
});

test("every specific HTTP error code in the server has a message", () => {
  const keys = globSync("src/**/*strings.ts").flatMap((file) =>
    Object.keys(loadMessages(path.resolve(file), "en")),
  );
  const codes = globSync(["../*/*.go", "../../actors/arena/service/*.go"], {
    exclude: (file) => file.endsWith("_test.go"),
  })
    .flatMap((file) => [
      ...readFileSync(file, "utf8").matchAll(/(?:[wW]ithCode\(|\bCode: |mapNotFound\(.*?, )"([a-z_]+)"/g),
    ])
    .map((match) => match[1]);
  assert.ok(codes.includes("username_taken") && codes.includes("match_not_found"));
  assert.deepEqual(
    codes.filter((code) => !keys.includes(`error.${code}`)),
    [],
  );
});
