// When two names are the same name. core/names.py follows the same rules.

export const NORMALISED = 1;
export const EXACT = 2;

const PLAIN_ASCII = /^[\t\n\r -~]*$/;
const ICON = /[\p{So}\p{Co}\u2190-\u21ff‹›«»×•·⋮⋯]|\ufe0f/gu;
const ENDING = /(?:\s*(?:[:*]|\.\.\.))+$/;
const CHORD = String.raw`(?:(?:ctrl|control|cmd|command|alt|option|shift|meta)\s*[+-]\s*)+(?:\w+|\S)`;
const SUFFIXES = [
  new RegExp(String.raw`(?:\s+-)?\s*(?:[(\[]${CHORD}[)\]]|\b${CHORD}|[⌘⌃⌥⇧]+\s*\w{1,6})$`),
  /\s*[([]\d+\+?(?: [^()[\]]*)?[)\]]$/,
];
const STATE = /[\s:,(-]+(on|off)\)?$/;
const NEGATION = /(?:\b(?:not|cannot|never)|n't)(?: (?:be|been|yet))* $|[未不没沒无無非]$/i;
const WORD = String.raw`[\p{L}\p{N}_]`;
// These scripts put no spaces between words.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

export const squeeze = (text) => text.replace(/\s+/g, " ").trim();

function plainForm(text) {
  if (PLAIN_ASCII.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/[‘’‚‛ʼ]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[‐‑‒–—−]/g, "-")
    .replace(/\p{Cf}/gu, "");
}

export const tidy = (text) => squeeze(plainForm(text));

/** The form in which text is indexed: cheap, and never stricter than `normalise`. */
export const fold = (text) => plainForm(text).toLowerCase();

export function normalise(name) {
  const folded = tidy(name).toLowerCase();
  return squeeze(folded.replace(ICON, " ")).replace(ENDING, "") || folded;
}

/** Only the shown name may carry a shortcut, a count or, for a toggle, a state. */
export function likeness(wanted, shown, toggle = false) {
  if (shown.length > wanted.length + 300) return 0;
  if (squeeze(wanted) === squeeze(shown)) return EXACT;
  const goal = normalise(wanted);
  let form = tidy(shown).toLowerCase();
  if (normalise(form) === goal) return NORMALISED;
  for (const suffix of toggle ? [...SUFFIXES, STATE] : SUFFIXES) {
    form = form.replace(ENDING, "").replace(suffix, "");
    if (form && normalise(form) === goal) return NORMALISED;
  }
  return 0;
}

/** The state that a toggle's text spells out, as in "Dark mode: Off", or null. */
export function spelledState(text) {
  const form = normalise(text);
  // "Turn on" and "Log off" say what a click does, not how things stand.
  if (/^(?:turn|switch|log|sign|power|go|move|carry|add)\b/.test(form)) return null;
  const word = /^(on|off)$/.exec(form)?.[1] ?? STATE.exec(form)?.[1];
  return word ? word === "on" : null;
}

/** Whether the text has these whole words, in the same case, with no "not" before them. */
export function hasWords(text, wanted) {
  const [shown, words] = [tidy(text), tidy(wanted)];
  if (!shown.includes(words)) return false; // Compiling the pattern costs far more.
  const isWordy = (char) => new RegExp(WORD, "u").test(char) && !UNSPACED.test(char);
  const first = words.slice(0, 1);
  const last = words.slice(-1);
  const start = (isWordy(first) ? `(?<!${WORD})` : "") + (/\d/.test(first) ? "(?<!\\d[.,])" : "");
  const end = (isWordy(last) ? `(?!${WORD})` : "") + (/\d/.test(last) ? "(?![.,]\\d)" : "");
  const pattern = new RegExp(start + words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + end, "gu");
  return [...shown.matchAll(pattern)].some((found) => !NEGATION.test(shown.slice(0, found.index)));
}
