// Steps through the states that core/regex.py makes of a regular expression. The browser's own
// engine sees one character at a time, so it never backtracks.

import type { WireRegex } from "../wire";

const asCodePoint = (_: string, char: string) => `\\u{${char.codePointAt(0)!.toString(16)}}`;

export function regexTest({ states, ignoreCase }: WireRegex) {
  const tests = states.map(
    ({ test }) =>
      new RegExp(test.replace(/\\([^\da-zA-Z])/gu, asCodePoint), ignoreCase ? "iuy" : "uy"),
  );
  return (text: string) => {
    let waiting: number[] = [];
    for (let at = 0; at <= text.length; at += text.codePointAt(at)! > 0xffff ? 2 : 1) {
      const todo = new Set([...waiting, states.length - 1]);
      waiting = [];
      for (const state of todo) {
        if (state === 0) return true;
        tests[state].lastIndex = at;
        if (!tests[state].test(text)) continue;
        if (tests[state].lastIndex > at) waiting.push(...states[state].following);
        else for (const next of states[state].following) todo.add(next);
      }
    }
    return false;
  };
}
