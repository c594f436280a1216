import { test } from "node:test";
import * as fixture from "../../test/fixtures";
import { assertLayout } from "../harness/checks";
import { setUpFelt } from "../harness/felt";
import { openScriptedTable } from "./scripted-table";

const felt = setUpFelt();

for (const language of ["ru", "zh"] as const) {
  test(`rising blinds fit in the top bar in ${language}`, async () => {
    const { page, sendMessages } = await openScriptedTable(felt, undefined, language);
    const nextBlinds = { smallBlind: 15_000, bigBlind: 30_000, inMs: 3_500_000 };
    const status = { ...fixture.buildStatus(2), smallBlind: 10_000, bigBlind: 20_000, nextBlinds };
    sendMessages(fixture.buildRoom(2), fixture.buildSnapshot(1), status);
    await page.getByText("→").waitFor();
    await assertLayout(page, `rising-blinds-${language}`);
    sendMessages({ ...status, nextBlinds: { ...nextBlinds, inMs: 0 } });
    await page.locator(".facts-short", { hasText: "0:00" }).waitFor({ state: "attached" });
    await assertLayout(page, `rising-blinds-next-hand-${language}`);
  });
}
