import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import subsetFont from "subset-font";

/** Printable ASCII and the typographic apostrophe. Must match the `unicode-range` in styles/base.css. */
const CHARACTERS = `${String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 0x20 + index))}’`;

/** Reduces a font that is imported with the suffix "?ascii" to CHARACTERS. */
export const fontSubsetPlugin: Plugin = {
  name: "font-subset",
  setup(build) {
    build.onLoad({ filter: /\.woff2$/ }, async ({ path, suffix }) =>
      suffix === "?ascii"
        ? {
            contents: await subsetFont(await readFile(path), CHARACTERS, { targetFormat: "woff2" }),
            loader: "file",
          }
        : undefined,
    );
  },
};
