// The sandboxes that a Node server could use. Each imports its library only when it is selected.
import vm from "node:vm";
import { PRELUDE } from "./prelude.ts";

const LOAD_TIMEOUT_MS = 250;
const DECISION_TIMEOUT_MS = 50;
const MEMORY_LIMIT_MB = 64;

/** One strategy's context for one match. */
export interface Sandbox {
  decide(input: string): string;
  close(): void;
}

export type OpenSandbox = (seed: number) => Sandbox;

/** node:vm has no memory limit and is not a security boundary. */
async function compileForVm(source: string): Promise<OpenSandbox> {
  const prelude = new vm.Script(PRELUDE);
  const script = new vm.Script(source);
  const decide = new vm.Script("__decide(__input)");
  return (seed) => {
    // DONT_CONTEXTIFY keeps global lookups fast, and afterEvaluate applies the timeout to promise jobs.
    const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, { microtaskMode: "afterEvaluate" });
    prelude.runInContext(context);
    context.__seedRandom(seed);
    script.runInContext(context, { timeout: LOAD_TIMEOUT_MS });
    return {
      decide(input) {
        context.__input = input;
        return decide.runInContext(context, { timeout: DECISION_TIMEOUT_MS });
      },
      close() {},
    };
  };
}

/** A strategy has one V8 isolate, and a new context in it for each match. Node must run with --no-node-snapshot. */
async function compileForIsolatedVm(source: string): Promise<OpenSandbox> {
  const { default: ivm } = await import("isolated-vm");
  const isolate = new ivm.Isolate({ memoryLimit: MEMORY_LIMIT_MB });
  const prelude = isolate.compileScriptSync(PRELUDE);
  const script = isolate.compileScriptSync(source);
  return (seed) => {
    const context = isolate.createContextSync();
    prelude.runSync(context);
    context.evalSync(`__seedRandom(${seed})`);
    const decide = context.evalSync("__decide", { reference: true });
    script.runSync(context, { timeout: LOAD_TIMEOUT_MS });
    return {
      decide: (input) => decide.applySync(undefined, [input], { timeout: DECISION_TIMEOUT_MS }) as string,
      close() {
        decide.release();
        context.release();
      },
    };
  };
}

/** QuickJS runs in WebAssembly, with a new runtime for each seat of each match. It never runs promise jobs. */
async function compileForQuickJs(source: string): Promise<OpenSandbox> {
  const quickJs = await (await import("quickjs-emscripten")).getQuickJS();
  return (seed) => {
    let deadline = Infinity;
    const runtime = quickJs.newRuntime();
    runtime.setMemoryLimit(MEMORY_LIMIT_MB << 20);
    runtime.setMaxStackSize(256 << 10);
    runtime.setInterruptHandler(() => performance.now() > deadline);
    const context = runtime.newContext();
    const evaluateCode = (code: string) =>
      context.unwrapResult(context.evalCode(code, "strategy.js", { type: "global" }));

    const decide = evaluateCode(`${PRELUDE} __seedRandom(${seed}); __decide`);
    deadline = performance.now() + LOAD_TIMEOUT_MS;
    evaluateCode(source).dispose();
    return {
      decide(input) {
        deadline = performance.now() + DECISION_TIMEOUT_MS;
        const result = context
          .newString(input)
          .consume((argument) => context.callFunction(decide, context.undefined, argument));
        return context.unwrapResult(result).consume((decision) => context.getString(decision));
      },
      close() {
        decide.dispose();
        context.dispose();
        runtime.dispose();
      },
    };
  };
}

export const COMPILERS_BY_RUNTIME = new Map([
  ["vm", compileForVm],
  ["isolated-vm", compileForIsolatedVm],
  ["quickjs", compileForQuickJs],
]);
