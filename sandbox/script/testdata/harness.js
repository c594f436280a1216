// Runs before the snippets, in goja and in Node.

// serialize distinguishes what String and JSON do not: -0, holes and lone surrogates.
function serialize(value) {
  if (value === 0) return 1 / value < 0 ? "-0" : "0";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") {
    const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16)}`;
    return `"${value.replace(/[^ -~]/g, escapeUnit)}"`;
  }
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error) return value.name;
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  if (tag === "Date" || tag === "RegExp") return `${tag}(${tag === "Date" ? value.getTime() : value})`;
  if (tag === "Map" || tag === "Set") return tag + serialize([...value]);
  // goja defines the properties index and input of a match in the other order.
  const keys = Array.isArray(value) && "input" in value ? Object.keys(value).sort() : Object.keys(value);
  const entries = keys.map((key) => `${key}:${serialize(value[key])}`);
  return `${tag}${Array.isArray(value) ? value.length : ""}{${entries.join(", ")}}`;
}

// attempt returns the result of operation, or the exception that it throws.
function attempt(operation) {
  try {
    return operation();
  } catch (error) {
    return error;
  }
}

// tabulate returns one line for each combination of the items of argumentLists.
globalThis.tabulate = (operation, ...argumentLists) =>
  argumentLists
    .reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]])
    .map((row) => `${row.map(serialize).join(", ")} => ${serialize(attempt(() => operation(...row)))}`);

// increment returns an integer that goja stores as a float64 if value is -0, null, a boolean or a string.
globalThis.increment = (value) => {
  let result = value;
  result++;
  return result;
};

globalThis.NUMBERS = [
  0,
  -0,
  1,
  -1,
  2,
  -7,
  10,
  0.5,
  -0.5,
  2.5,
  -1.5,
  0.1,
  2 ** 31,
  -(2 ** 32),
  2 ** 53,
  1e21,
  1e-7,
];
NUMBERS.push(increment(-0), increment("-1"), NaN, Infinity, -Infinity);
globalThis.VALUES = [
  ...NUMBERS,
  "",
  " ",
  "3",
  "-0",
  "1.0",
  "1e3",
  "a",
  true,
  null,
  undefined,
  [],
  [2],
  {},
  2n,
];
globalThis.INDEXES = [undefined, 0, 1, -1, 2.7, 9, -9, NaN, Infinity, "1", null, increment("1")];
globalThis.SAMPLES = Array.from({ length: 300 }, (_, i) => (((i * 7919) % 1009) + 1) / 101);

// runSnippet calls report with the lines of the snippet's result.
globalThis.runSnippet = async (snippet, report) => {
  try {
    const result = await snippet();
    const isTable = Array.isArray(result) && typeof result[0] === "string" && result[0].includes(" => ");
    report(isTable ? result.join("\n") : serialize(result));
  } catch (error) {
    report(`throws ${serialize(error)}`, error.message);
  }
};
