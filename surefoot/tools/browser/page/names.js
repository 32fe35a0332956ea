// When two names are the same name. core/names.py follows the same rules.

export const NORMALISED = 1;
export const EXACT = 2;

const PLAIN_ASCII = /^[\t\n\r -~]*$/;
const ICON = /[\p{So}\p{Co}\u2190-\u21ff‹›«»×•·⋮⋯]/gu;
const ENDING = /(?:\s*(?:[:*]|\.\.\.))+$/;
const CHORD = String.raw`(?:(?:ctrl|control|cmd|command|alt|option|shift|meta)\s*[+-]\s*)+(?:\w+|\S)`;
const SUFFIXES = [
  new RegExp(String.raw`(?:\s+-)?\s*(?:[(\[]${CHORD}[)\]]|\b${CHORD}|[⌘⌃⌥⇧]+\s*\w{1,6})$`),
  /\s*[([](?:\d+\+?(?: [^()[\]]*)?|optional|required)[)\]]$/,
  /^[+<] (?=[a-z]{2})|(?<=[a-z]{2}) >$/,
];
const STATE = /[\s:,(-]+(on|off)\)?$/;
const NEGATION = /(?:\b(?:not|cannot|never)|n't)(?: (?:be|been|yet))* $|[未不没沒无無非]$/i;
// These scripts put no spaces between words.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

// A Unicode class takes a millisecond to compile in each new page, so ASCII goes without.
export const hasLetters = (text) =>
  /[a-z\d]/i.test(text) || (!PLAIN_ASCII.test(text) && /[\p{L}\p{N}]/u.test(text));

/** Its runs of letters and digits. */
export const wordsIn = (text) =>
  text.match(PLAIN_ASCII.test(text) ? /[a-z\d]+/gi : /[\p{L}\p{N}]+/gu) ?? [];

export const squeeze = (text) => text.replace(/\s+/g, " ").trim();

function plainForm(text) {
  if (PLAIN_ASCII.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/[‘’‚‛ʼ]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[‐‑‒–—−]/g, "-")
    .replace(/\p{Cf}|\ufe0f/gu, "");
}

export const tidy = (text) => squeeze(plainForm(text));

/** The form in which text is indexed: cheap, and never stricter than `normalise`. */
export const fold = (text) => plainForm(text).toLowerCase();

export function normalise(name) {
  const folded = tidy(name).toLowerCase();
  const plain = PLAIN_ASCII.test(folded) ? folded : squeeze(folded.replace(ICON, " "));
  return plain.replace(ENDING, "") || folded;
}

/** Only the shown name may carry a shortcut, a count, "(optional)", a "+" or, for a toggle, a state. */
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

const isWordy = (char) => char === "_" || hasLetters(char);
const endsWord = (char) => isWordy(char) && (PLAIN_ASCII.test(char) || !UNSPACED.test(char));

/** Whether the text beyond one end of a phrase carries on its word, or its number. */
function runsOn(end, [next = "", further = ""]) {
  if (endsWord(end) && isWordy(next)) return true;
  return /\d/.test(end) && /[.,]/.test(next) && /\d/.test(further);
}

/** Whether the text has these whole words, in the same case, with no "not" before them. */
export function hasWords(text, wanted) {
  const [shown, words] = [tidy(text), tidy(wanted)];
  if (!words) return true;
  const letters = [...words];
  for (let at = shown.indexOf(words); at >= 0; at = shown.indexOf(words, at + 1)) {
    const [before, after] = [shown.slice(0, at), shown.slice(at + words.length)];
    const isPart =
      runsOn(letters[0], [...before.slice(-4)].reverse()) || runsOn(letters.at(-1), after);
    if (!isPart && !NEGATION.test(before)) return true;
  }
  return false;
}
