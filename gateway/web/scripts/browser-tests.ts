// Builds the server unless FELT_BIN is set, and runs the browser test files in the arguments (by default, all).
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const directory = mkdtempSync(path.join(tmpdir(), "felt-bin-"));
try {
  const binary =
    process.env.FELT_BIN ?? path.join(directory, process.platform === "win32" ? "felt.exe" : "felt");
  if (!process.env.FELT_BIN)
    execFileSync("go", ["build", "-o", binary, "felt/cmd/felt"], { stdio: "inherit" });

  const allTestFiles = readdirSync("e2e", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".test.ts"))
    .map((file) => path.join("e2e", file));
  const testFiles = process.argv.length > 2 ? process.argv.slice(2) : allTestFiles;
  const { status } = spawnSync(
    process.execPath,
    ["--import=tsx", "--test", "--test-concurrency=3", "--test-reporter=spec", ...testFiles],
    { stdio: "inherit", env: { ...process.env, FELT_BIN: binary } },
  );
  process.exitCode = status ?? 1;
} finally {
  rmSync(directory, { recursive: true, force: true });
}
