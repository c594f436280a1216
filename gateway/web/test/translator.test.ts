import assert from "node:assert/strict";
import { test } from "node:test";
import { defineMessages } from "../src/i18n/define";

const t = defineMessages(import.meta.url, {
  plain: "Fold",
  count: "{name}: {count, plural, one {# hand} other {# hands}}",
  tagged: "<b>{amount, number}</b> chips",
});

test("messages are formatted with their arguments", () => {
  assert.equal(t("count", { name: "<b>{Ana}", count: 1200 }), "<b>{Ana}: 1,200 hands");
  assert.deepEqual(t.rich("tagged", { amount: 5, b: (children) => [children] }), [["5"], " chips"]);
  assert.equal(t.find("missing"), undefined);
});

/** Never called: `npm run typecheck` fails if one of these calls compiles. */
export function callWithWrongTypes(): void {
  // @ts-expect-error: unknown key
  t("missing");
  // @ts-expect-error: no arguments
  t("count");
  // @ts-expect-error: `count` is not a number
  t("count", { name: "Ana", count: "1" });
  // @ts-expect-error: `name` is missing
  t("count", { count: 1 });
  // @ts-expect-error: tags require `rich`
  t("tagged", { amount: 5 });
  // @ts-expect-error: `b` is missing
  t.rich("tagged", { amount: 5 });
}
