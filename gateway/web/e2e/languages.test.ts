import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, setUpFelt } from "./harness/felt";

const felt = setUpFelt();

test("the language comes from the browser, and a choice in the menu is remembered", async () => {
  const page = await felt.newPage({ language: "ru" });
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.text()));
  await page.goto("/");
  await getButton(page, "Язык: Русский").click();
  assert.equal(await page.locator("html").getAttribute("lang"), "ru");
  await page.getByText("сделаны языковой моделью").waitFor();
  const source = (await Promise.all(scripts)).join("");
  assert.match(source, /языковой моделью/);
  assert.doesNotMatch(source, /语言模型|language model/);
  page.removeAllListeners("response");

  await getButton(page, "简体中文").click();
  await getButton(page, "语言：简体中文").waitFor();
  await page.goto("/texas-holdem/");
  await getButton(page, "语言：简体中文").waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-CN");
});
