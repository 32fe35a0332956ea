// Python passes the same table, in tests/unit/core/test_name_table.py.
import { describe, expect, test } from "vitest";
import table from "../../tests/data/names.json";
import {
  countsAlike,
  hasPart,
  hasWords,
  likeness,
  numbersIn,
  spelledState,
} from "../src/dom/names";

type Group = keyof typeof table;

const RIGHT: Record<Group, object> = {
  same_name: { plain: 1 },
  other_name: { plain: 0, uncounted: 0 },
  same_only_with_a_count: { plain: 1, uncounted: 0 },
  same_only_for_a_toggle: { plain: 0, toggle: 1 },
  name_has_part: { part: true },
  name_lacks_part: { part: false },
  text_has_words: { words: true },
  text_lacks_words: { words: false },
  count_is_like_the_others: { alike: true },
  count_is_unlike_the_others: { alike: false },
};

function answers(a: string, b: string | string[]) {
  if (Array.isArray(b)) return { alike: countsAlike(a, b) };
  return {
    plain: likeness(a, b),
    toggle: likeness(a, b, true),
    uncounted: likeness(a, b, false, false),
    part: hasPart(a, b),
    words: hasWords(a, b),
  };
}

describe.each(Object.keys(table) as Group[])("%s", (group) => {
  test.each(table[group] as [string, string | string[]][])("%j, %j", (a, b) => {
    expect(answers(a, b)).toMatchObject(RIGHT[group]);
  });
});

test.each([
  ["Dark mode: Off", false],
  ["Wi-Fi (on)", true],
  ["ON", true],
  ["Turn on", null],
  ["Log off", null],
  ["Coupon", null],
])("the state that %j spells out is %j", (text, state) => {
  expect(spelledState(text)).toBe(state);
});

test.each([
  ["Total: -$1,204.50", ["-$1,204.50"]],
  ["Pages 10-12", ["10", "12"]],
  ["Balance (12.00)", ["(12.00)"]],
])("the numbers in %j are whole", (text, numbers) => {
  expect(numbersIn(text)).toEqual(numbers);
});
