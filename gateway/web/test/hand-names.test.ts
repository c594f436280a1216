import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { formatHandCategory } from "../src/i18n/hand-names";

const CASES = [
  ["7c 2d", "High card, seven", "高牌 7", "Старшая карта: семёрка"],
  ["2c 2d", "Pair of twos", "一对 2", "Пара двоек"],
  ["Kc 4d Kh 4s 3c 3d Qs", "Two pair, kings and fours", "两对，K 和 4", "Две пары: короли и четвёрки"],
  ["Tc Td Th 2s Ac", "Three of a kind, tens", "三条 10", "Тройка десяток"],
  ["Ac 2d 3h 4s 5c Kd Kh", "Straight, five high", "顺子，5 高", "Стрит до пятёрки"],
  ["Qc Kd Ah 2s 3c", "High card, ace", "高牌 A", "Старшая карта: туз"],
  ["2h 9h Jh 8s 7h 3h Ts", "Flush, jack high", "同花，J 高", "Флеш до валета"],
  ["2c 2d 2h As Ac", "Full house, twos full of aces", "葫芦，2 带 A", "Фулл-хаус: двойки и тузы"],
  ["3c 3d 3h Qs Qc Qd Ah", "Full house, queens full of threes", "葫芦，Q 带 3", "Фулл-хаус: дамы и тройки"],
  ["9c 9d 9h 9s Ac Ad Ah", "Four of a kind, nines", "四条 9", "Каре девяток"],
  ["As 2s 3s 4s 5s 6d", "Straight flush, five high", "同花顺，5 高", "Стрит-флеш до пятёрки"],
  ["As Ks Qs Js Ts 9s", "Royal flush", "皇家同花顺", "Роял-флеш"],
] as const;

for (const [index, language] of ["en", "zh", "ru"].entries()) {
  test(`hand names in ${language}`, () => {
    const script = `import { formatHandName } from "./src/i18n/hand-names.ts";
      for (const cards of process.argv.slice(1)) console.log(formatHandName(cards.split(" ")));`;
    const output = execFileSync(
      process.execPath,
      ["--import=tsx", "--input-type=module", "--eval", script, ...CASES.map(([cards]) => cards)],
      { env: { ...process.env, FELT_LANGUAGE: language }, encoding: "utf8" },
    );
    assert.deepEqual(
      output.trim().split("\n"),
      CASES.map((row) => row[index + 1]),
    );
  });
}

test("a category omits the ranks", () => {
  assert.equal(formatHandCategory(["Kc", "4d", "Kh", "4s", "3c"]), "Two pair");
});
