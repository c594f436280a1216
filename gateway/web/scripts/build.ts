// Builds dist from src. Each file in src/pages is a page: home.tsx is served at / and NAME.tsx at /NAME/.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { LANGUAGES, type Language } from "../src/i18n/language";
import { createCataloguePlugin } from "./catalogues";
import { fontSubsetPlugin } from "./font-subset";
import { buildPageHtml } from "./page-html";

const toPosixPath = (file: string) => file.replaceAll(path.sep, "/");
const pages = (await readdir("src/pages")).sort().map((file) => `src/pages/${file}`);

const BUILD_OPTIONS = {
  outdir: "dist/assets",
  entryNames: "[name]-[hash]",
  publicPath: "/assets",
  loader: { ".woff2": "file", ".svg": "copy" },
  target: ["chrome111", "firefox115", "safari16.4"],
  format: "esm",
  charset: "utf8",
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
} satisfies BuildOptions;

const loaderBuild = await build({
  ...BUILD_OPTIONS,
  entryPoints: ["src/i18n/load-page.ts", "src/styles/icon.svg"],
});
// Each page has its own bundle in each language: chunks shared between pages would compress worse and contain code
// that the page does not use. File names are content hashes, so identical files are stored once.
const pageBuilds = await Promise.all(
  pages.flatMap((page) =>
    (Object.keys(LANGUAGES) as Language[]).map(async (language) => ({
      page,
      language,
      ...(await build({
        ...BUILD_OPTIONS,
        entryPoints: [page],
        splitting: true,
        define: { "process.env.FELT_LANGUAGE": JSON.stringify(language) },
        plugins: [createCataloguePlugin(language), fontSubsetPlugin],
      })),
    })),
  ),
);
const builds = [loaderBuild, ...pageBuilds];

/** Returns `script` and its transitive static imports. */
function collectStaticImports(
  outputs: Metafile["outputs"],
  script: string,
  visited = new Set<string>(),
): Set<string> {
  visited.add(script);
  for (const imported of outputs[script]?.imports ?? []) {
    if (imported.kind !== "import-statement") continue;
    collectStaticImports(outputs, `dist/assets/${path.basename(imported.path)}`, visited);
  }
  return visited;
}

/** Concatenates the licences of all bundled packages. */
async function collectLicences(): Promise<string> {
  const inputs = builds
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap((output) => Object.keys(output.inputs));
  const directories = inputs.flatMap((input) => input.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  let text = "";
  for (const directory of [...new Set(directories)].sort()) {
    const file = (await readdir(directory)).sort().find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${directory} has no licence file`);
    text += `== ${directory.replace("node_modules/", "")} ==\n\n${await readFile(`${directory}/${file}`, "utf8")}\n\n`;
  }
  return text;
}

const files = new Map<string, Uint8Array | string>(
  builds
    .flatMap(({ outputFiles }) => outputFiles)
    .map((file) => [toPosixPath(path.relative(".", file.path)), file.contents]),
);
const toUrl = (file: string) => file.replace(/^dist/, "");
const listUrlsByExtension = (extension: string) =>
  [...files.keys()].filter((f) => f.endsWith(extension)).map(toUrl);

function findEntryOutput({ outputs }: Metafile, entryPoint: string) {
  const entry = Object.entries(outputs).find(([, output]) => output.entryPoint === entryPoint);
  if (!entry) throw new Error(`${entryPoint} has no output`);
  return { scripts: [...collectStaticImports(outputs, entry[0])].map(toUrl), cssBundle: entry[1].cssBundle };
}

// The URL must equal the one in the style sheet, which keeps the suffix.
const preloadedFonts = Object.entries(pageBuilds[0]?.metafile.outputs ?? {})
  .filter(
    ([file, { inputs }]) =>
      file.endsWith(".woff2") && Object.keys(inputs).some((input) => input.endsWith("?ascii")),
  )
  .map(([file]) => `${toUrl(file)}?ascii`);

for (const page of pages) {
  const name = path.basename(page, ".tsx");
  const bundles = pageBuilds
    .filter((pageBuild) => pageBuild.page === page)
    .map(({ language, metafile }) => ({
      language,
      ...findEntryOutput(metafile, page),
    }));
  const html = buildPageHtml({
    loaderScripts: findEntryOutput(loaderBuild.metafile, "src/i18n/load-page.ts").scripts,
    bundles,
    styles: [...new Set(bundles.flatMap(({ cssBundle }) => cssBundle ?? []))].map(toUrl),
    fonts: preloadedFonts,
    icons: listUrlsByExtension(".svg"),
  });
  files.set(name === "home" ? "dist/index.html" : `dist/${name}/index.html`, html);
}
files.set("dist/licences.txt", await collectLicences());

// New files are written before stale ones are deleted, so a concurrent Go build never embeds an empty directory.
for (const [file, contents] of files) {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, contents);
}
for (const entry of await readdir("dist", { recursive: true, withFileTypes: true })) {
  const file = toPosixPath(path.join(entry.parentPath, entry.name));
  if (entry.isFile() && !files.has(file)) await rm(file);
}
