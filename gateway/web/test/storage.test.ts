import assert from "node:assert/strict";
import { test } from "node:test";
import { createPersistentSignal } from "../src/ui/storage";

test("a persistent signal writes only changes, and receives another tab's writes", () => {
  const entries = new Map<string, string>();
  const events = new EventTarget();
  Object.defineProperties(globalThis, {
    localStorage: { value: { getItem: entries.get.bind(entries), setItem: entries.set.bind(entries) } },
    addEventListener: { value: events.addEventListener.bind(events) },
  });
  const games = createPersistentSignal<string[]>("games", []);
  assert.equal(entries.size, 0);

  entries.set("felt.v1.games", '["other tab"]');
  events.dispatchEvent(Object.assign(new Event("storage"), { key: "felt.v1.games" }));
  games.value = [...games.value, "this tab"];
  assert.equal(entries.get("felt.v1.games"), '["other tab","this tab"]');
});
