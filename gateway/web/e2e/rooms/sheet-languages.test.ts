import path from "node:path";
import { test } from "node:test";
import { loadMessages } from "../../src/i18n/define";
import { assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";

const felt = setUpFelt();

for (const language of ["zh", "ru"] as const) {
  const getText = (catalogue: string, key: string) =>
    loadMessages(path.resolve(`src/rooms/${catalogue}.ts`), language)[key] ?? key;

  test(`the lobby and its sheets fit every screen in ${language}`, async () => {
    const [host, guest] = await Promise.all([felt.newPage({ language }), felt.newPage({ language })]);
    const checkLayout = (name: string, page = host) => assertLayout(page, `${language}-${name}`);
    const openSheet = async (key: string) => {
      await host.keyboard.press("Escape");
      await getButton(host, getText("dialogs/strings", "menu")).click();
      await host
        .getByRole("dialog")
        .getByRole("button", { name: getText("dialogs/strings", key), exact: true })
        .click();
      await host.locator(".dialog .state .spinner").waitFor({ state: "detached" });
    };

    await host.goto("/texas-holdem/");
    await host.locator("[name=nickname]").fill("Александра");
    await host.keyboard.press("Enter");
    await openSheet("stakes");
    await getButton(host, getText("settings/strings", "preset.cash")).click();
    await getButton(host, getText("settings/strings", "moreOptions")).click();
    await checkLayout("settings");
    await getButton(host, getText("settings/strings", "save")).click();
    await host.getByRole("dialog").waitFor({ state: "detached" });

    await guest.goto(host.url());
    await guest.locator("[name=nickname]").fill("王小明");
    await checkLayout("invitation", guest);
    await guest.keyboard.press("Enter");
    await guest.getByRole("slider").waitFor();
    await checkLayout("buy-in", guest);
    await guest.locator("[type=submit]").click();
    await host.locator(".banner").waitFor();
    await checkLayout("admission");
    await getButton(host, getText("screens/strings", "approve")).click();
    await guest.locator(".dock .primary").click();
    await host.locator(".dock .primary").click();
    await host.locator(".hero .card").first().waitFor();

    await getButton(host, getText("dialogs/strings", "menu")).click();
    await checkLayout("menu");
    for (const key of ["ledger", "invite", "players", "transfer"]) {
      await openSheet(key);
      await checkLayout(key);
    }
    await guest.locator(".chat-button").click();
    await guest.getByRole("textbox").fill("Хорошая раздача, 打得好");
    await guest.keyboard.press("Enter");
    await guest.locator(".chat-entry").waitFor();
    await checkLayout("chat", guest);
  });
}
