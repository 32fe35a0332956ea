import { expect, test } from "vitest";
import { cachedRead, withReadCache } from "../src/dom/readCache";

function counter() {
  let reads = 0;
  return cachedRead((_node: string) => ++reads);
}

test("within one read, nested or not, each node is asked about once", () => {
  const read = counter();
  const answers = withReadCache(() => [read("a"), withReadCache(() => read("a")), read("b")]);
  expect(answers).toEqual([1, 1, 2]);
});

test("no answer outlives its read, even one that throws", () => {
  const read = counter();
  const fail = () => {
    read("a");
    throw new SyntaxError("a bad selector");
  };
  expect(() => withReadCache(fail)).toThrow(SyntaxError);
  expect([read("a"), read("a"), withReadCache(() => read("a"))]).toEqual([2, 3, 4]);
});
