// Reads a JSON array of scripts from standard input, and writes the JSON array of their results.
const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

async function runScripts(scripts) {
  runInThisContext(readFileSync(`${__dirname}/harness.js`, "utf8"));
  const results = [];
  for (const script of scripts) {
    const { promise, resolve } = Promise.withResolvers();
    globalThis.report = resolve;
    try {
      runInThisContext(script);
    } catch (error) {
      resolve(`throws ${error.name}`);
    }
    results.push(await promise);
  }
  process.stdout.write(JSON.stringify(results));
}

runScripts(JSON.parse(readFileSync(0, "utf8")));
