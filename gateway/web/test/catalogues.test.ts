import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { CATALOGUE_FILE } from "../scripts/catalogues";
import { findCatalogueErrors, findUnusedKeys } from "../scripts/check-catalogue";
import { loadMessages } from "../src/i18n/define";
import { LANGUAGES, type Language, matchLanguage } from "../src/i18n/language";

const modules = globSync("src/**/*.{ts,tsx}").map((relativePath) => {
  const file = path.resolve(relativePath);
  const source = readFileSync(file, "utf8");
  const imports = [...source.matchAll(/from "(\.[^"]+)"/g)].map((match) =>
    path.resolve(path.dirname(file), `${match[1]}.ts`),
  );
  return { file, source, imports };
});

for (const { file } of modules.filter((module) => CATALOGUE_FILE.test(module.file))) {
  test(`${path.relative(".", file)} is complete in every language and has no unused key`, () => {
    const english = loadMessages(file, "en");
    const errors = (Object.keys(LANGUAGES) as Language[]).flatMap((language) =>
      findCatalogueErrors(english, loadMessages(file, language), language).map(
        (error) => `${language}: ${error}`,
      ),
    );
    const importers = modules.filter(({ imports }) => imports.includes(file));
    const source = importers.map((importer) => importer.source).join("\n");
    // formatError looks up these keys in each catalogue that is passed to addErrorMessages.
    const keys = Object.keys(english).filter(
      (key) => !(source.includes("addErrorMessages(") && /^(error|field)\./.test(key)),
    );
    assert.deepEqual([...errors, ...findUnusedKeys(keys, source).map((key) => `"${key}" is unused`)], []);
  });
}

test("the catalogue check reports keys, placeholders and plural forms", () => {
  const english = { a: "A", b: "{name} wins", c: "{count, plural, one {# hand} other {# hands}}" };
  const russian = { b: "{player} выигрывает", c: "{count, plural, one {#} few {#} other {#}}", d: "Д" };
  assert.deepEqual(findCatalogueErrors(english, russian, "ru"), [
    '"a" is missing',
    '"b" has the placeholders {player: string}, expected {name: string}',
    '"c" lacks the plural form "many"',
    '"d" is not an English key',
  ]);
  assert.deepEqual(findUnusedKeys(["a", "b", "street.flop"], `t("a"); t(\`street.\${name}\`)`), ["b"]);
});

test("the first supported language is selected, and English by default", () => {
  assert.equal(matchLanguage([undefined, "de-DE", "ru-RU", "en"]), "ru");
  assert.equal(matchLanguage(["en", "zh-CN"]), "en");
  assert.equal(matchLanguage(["zh-Hant-TW"]), "zh");
  assert.equal(matchLanguage(["constructor", "fr"]), "en");
});
