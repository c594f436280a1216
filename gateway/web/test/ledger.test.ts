import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { encodeCsv } from "../src/rooms/money/csv";
import { computePayments, formatCents, parseChipValue, sumNetCents } from "../src/rooms/money/payments";

test("a chip value is parsed as people type it, and an ambiguous one is rejected", () => {
  for (const text of ["0.05", " 0,05 ", ".05", "０．０５", "0。05"])
    assert.deepEqual(parseChipValue(text), { numerator: 500n, denominator: 100n }, text);
  for (const text of ["", "0", "0.0", "-1", "1,000", "1 000", "1e3", "$1", "1.2.3"])
    assert.equal(parseChipValue(text), undefined, text);
});

test("rounded payments sum to zero, and each player's total is within one cent of the exact value", () => {
  // Rounding each payment separately would give the winner 8 cents instead of 4.
  const transfers = [..."abcdefgh"].map((fromUserId) => ({ fromUserId, toUserId: "winner", amount: 1 }));
  transfers.push({ fromUserId: "h", toUserId: "second", amount: 999_999_999_989 });
  for (const text of ["0.005", "0.333333333", "1.005", "999999999"]) {
    const chipValue = parseChipValue(text);
    assert(chipValue);
    const payments = computePayments(transfers, chipValue);
    const chipPayments = transfers.map((transfer) => ({ ...transfer, cents: BigInt(transfer.amount) }));
    let totalCents = 0n;
    for (const userId of [..."abcdefgh", "winner", "second"]) {
      const netCents = sumNetCents(payments, userId);
      const scaledError: bigint =
        netCents * chipValue.denominator - sumNetCents(chipPayments, userId) * chipValue.numerator;
      assert(
        -chipValue.denominator < scaledError && scaledError < chipValue.denominator,
        `${text}, ${userId}`,
      );
      totalCents += netCents;
    }
    assert.equal(totalCents, 0n);
  }
  assert.equal(formatCents(-123456789012345678901n), "-1,234,567,890,123,456,789.01");
});

test("a name stays text in CSV, and a negative number stays a number", () => {
  const expectedCells = {
    Ana: '"Ana"',
    "Ana 2": '"Ana 2"',
    小明: '"小明"',
    'Оля "Туз", мл.': '"Оля ""Туз"", мл."',
    "two\r\nlines": '"two\r\nlines"',
    "=1+1": `"'=1+1"`,
    "+1": `"'+1"`,
    "-1": `"'-1"`,
    "@SUM(A1)": `"'@SUM(A1)"`,
    "\t=1": `"'\t'=1"`,
    "＝1": `"'＝1"`,
    "a;=1+1": `"a;'=1+1"`,
    "007": `"'007"`,
    "May 2": `"'May 2"`,
    true: `"'true"`,
  };
  for (const [name, cell] of Object.entries(expectedCells))
    assert.equal(encodeCsv([[name, -5, -123456n]]), `\ufeff${cell},-5,-1234.56\r\n`);
});

test("a Russian CSV file has semicolons and decimal commas", () => {
  const script = 'process.stdout.write(require("./src/rooms/money/csv").encodeCsv([["Оля", -5, -123456n]]))';
  const output = execFileSync(process.execPath, ["--import=tsx", "--eval", script], {
    env: { ...process.env, FELT_LANGUAGE: "ru" },
    encoding: "utf8",
  });
  assert.equal(output, '\ufeff"Оля";-5;-1234,56\r\n');
});
