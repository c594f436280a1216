import path from "node:path";
import type { Plugin } from "esbuild";
import { compileMessages, loadMessages } from "../src/i18n/define";
import type { Language } from "../src/i18n/language";

/** Matches the English file of a catalogue: `strings.ts` or `FEATURE.strings.ts`. */
export const CATALOGUE_FILE = /[\\/.]strings\.ts$/;

/** Replaces each catalogue module with its compiled messages in `language`, so that no ICU parser is bundled. */
export const createCataloguePlugin = (language: Language): Plugin => ({
  name: "catalogues",
  setup(build) {
    build.onLoad({ filter: CATALOGUE_FILE }, ({ path: file }) => ({
      contents: `import { createTranslator } from "./translator";
        export const t = /* @__PURE__ */ createTranslator(${JSON.stringify(compileMessages(loadMessages(file, language)))});`,
      resolveDir: path.resolve("src/i18n"),
    }));
  },
});
