export interface PageAssets {
  loaderScripts: string[];
  /** For each language, the entry script and then its imports. */
  bundles: { language: string; scripts: string[] }[];
  styles: string[];
  fonts: string[];
  icons: string[];
}

const buildScriptTags = ([entry, ...imports]: string[]): string =>
  [
    ...imports.map((href) => `<link rel="modulepreload" href="${href}">`),
    `<script type="module" src="${entry}"></script>`,
  ].join("\n");

/**
 * Builds the HTML document of one page. It has no inline scripts or styles, which the Content-Security-Policy
 * forbids. Templates are inert; the loader script instantiates the one for the selected language.
 */
export function buildPageHtml({ loaderScripts, bundles, styles, fonts, icons }: PageAssets): string {
  const links = [
    ...icons.map((href) => `<link rel="icon" href="${href}" type="image/svg+xml">`),
    ...styles.map((href) => `<link rel="stylesheet" href="${href}">`),
    ...fonts.map((href) => `<link rel="preload" href="${href}" as="font" type="font/woff2" crossorigin>`),
    ...bundles.map(
      ({ language, scripts }) =>
        `<template data-language="${language}">\n${buildScriptTags(scripts)}\n</template>`,
    ),
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="dark">
<meta name="theme-color" content="#0c1210">
<meta name="description" content="No-limit hold'em for friends, bots and AI agents.">
<title>Felt</title>
${links.join("\n")}
${buildScriptTags(loaderScripts)}
</head>
<body>
<noscript>Felt needs JavaScript. <span lang="zh-CN">Felt 需要启用 JavaScript。</span> <span lang="ru">Для Felt нужен JavaScript.</span></noscript>
<div id="app"></div>
</body>
</html>
`;
}
