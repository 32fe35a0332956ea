// When two names are the same name. core/names.py follows the same rules, and
// tests/data/names.json holds both to it.

export const NORMALISED = 1;
export const EXACT = 2;

const PLAIN_ASCII = /^[\t\n\r -~]*$/;
// Skin tones, and the letters that tell one regional flag from another.
const MODIFIER = /^[\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]/u;
const SYMBOLS =
  /[\p{So}\p{Co}\u2190-\u21ff\u25a0-\u25ff\u27f0-\u27ff\u2900-\u297f‹›«»×•·⋮⋯]|[\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]/gu;
const TYPED_SYMBOLS = /^[+<](?= [a-z]{2})|(?<=[a-z]{2} )>$/g;
const ENDING = /(?:\s*(?:[:*]|\.\.\.))+$/;
const CHORD = String.raw`(?:(?:ctrl|control|cmd|command|alt|option|shift|meta)\s*[+-]\s*)+(?:\w+|\S)`;
const SHORTCUT = new RegExp(
  String.raw`(?:\s+-)?\s*(?:[(\[]${CHORD}[)\]]|\b${CHORD}|[⌘⌃⌥⇧]+\s*\w{1,6})$`,
);
const NEED = /\s*[([](?:optional|required)[)\]]$/;
const COUNT = /\s*[([]\d+(?:[,.' ]\d{3})*\+?(?: ([^()[\]]*))?[)\]]$/;
const STATE = /[\s:,(-]+(on|off)\)?$/;
const NEGATION = /(?:\b(?:not|cannot|never)|n't)(?: (?:be|been|yet))* $|[未不没沒无無非]$/i;
// Thai, kana and Han put no spaces between words.
const UNSPACED = /[\u0e00-\u0e7f\u3005-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}]/u;

const CURRENCY = "(?:[A-Z]{0,2}[$¢-¥฿\u20a0-\u20cf]|[A-Z]{3})";
const DIGITS = String.raw`(?:(?<![:/])[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+|\d+)(?:[.,٫٬]\d+)*`;
const CENTS = String.raw`${DIGITS}(?<=[.,]\d\d)`;
const MONEY = `(?:${CURRENCY} ?${DIGITS}|${DIGITS} ?${CURRENCY})`;
// After these, a hyphen joins a code or a range, and a dot ends a sentence.
const APART = String.raw`(?<![\w\u00c0-\u052f%)\].-])(?<!\d[$€£])`;
// A number with its thousands, its decimals and its minus, which accounts write as brackets.
const NUMBERS = new RegExp(
  [
    String.raw`\(${CENTS}\)|(?<![\w\u00c0-\u052f] )\((?:${MONEY}|${DIGITS}(?<=[.,' ]\d\d\d))\)`,
    String.raw`(?:^|(?<=: ))- (?:${MONEY}|${CENTS})|${CENTS}-(?!\S)`,
    String.raw`${APART}(?:-(?:${CURRENCY} ?)?\.?|\.)${DIGITS}|${DIGITS}`,
  ].join("|"),
  "g",
);

// A Unicode class takes a millisecond to compile in each new page, so ASCII goes without.
export const hasLetters = (text: string) =>
  /[a-z\d]/i.test(text) || (!PLAIN_ASCII.test(text) && /[\p{L}\p{N}]/u.test(text));

/** Its runs of letters and digits. */
export const wordsIn = (text: string) =>
  text.match(PLAIN_ASCII.test(text) ? /[a-z\d]+/gi : /[\p{L}\p{N}]+/gu) ?? [];

export const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

function plainForm(text: string) {
  if (PLAIN_ASCII.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/[‘’‚‛ʼ]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[‐‑‒–—−]/g, "-")
    .replace(/\p{Cf}|\ufe0e|\ufe0f/gu, (char) => (MODIFIER.test(char) ? char : ""));
}

export const tidy = (text: string) => squeeze(plainForm(text));

/** The form in which text is indexed: cheap, and never stricter than `normalise`. */
export const fold = (text: string) => plainForm(text).toLowerCase();

export function normalise(name: string) {
  const folded = tidy(name).toLowerCase();
  const plain = PLAIN_ASCII.test(folded) ? folded : squeeze(folded.replace(SYMBOLS, " "));
  return plain.replace(ENDING, "") || folded;
}

const isSymbol = (char: string) => char > "~" && char.search(SYMBOLS) === 0;

/** The digits of every script as ASCII ones, each in its place. */
const plainDigits = (text: string) =>
  PLAIN_ASCII.test(text)
    ? text
    : text.replace(/(?![0-9])\p{Nd}/gu, (digit) => "1".repeat(digit.length));

/**
 * Each run of symbols, by how many other characters come before it.
 * A glyph of an icon font is left out: like a picture, it does not say what it shows.
 */
function symbolsIn(name: string) {
  const form = tidy(name).toLowerCase().replace(ENDING, "");
  const typed = [...form.matchAll(TYPED_SYMBOLS)].map((found) => found.index);
  const runs = new Map<number, string>();
  if (!typed.length && PLAIN_ASCII.test(form)) return runs;
  let [at, place] = [0, 0];
  for (const char of form) {
    if (!(typed.includes(at) || isSymbol(char))) place += char === " " ? 0 : 1;
    else if (!/\p{Co}/u.test(char)) runs.set(place, (runs.get(place) ?? "") + char);
    at += char.length;
  }
  return runs;
}

export const hasSymbols = (name: string) => symbolsIn(name).size > 0;

/** A symbol may be missing on either side, but never stands for another. */
export function symbolsAgree(one: string, other: string) {
  const [fewer, more] = [symbolsIn(one), symbolsIn(other)].sort((a, b) => a.size - b.size);
  const runs = [...more.values()];
  let next = 0;
  return [...fewer].every(([place, run]) => {
    next = runs.indexOf(run, next) + 1;
    return next > 0 && (more.get(place) ?? run) === run;
  });
}

const wording = (form: string) =>
  normalise(form.replace(ENDING, "").replace(TYPED_SYMBOLS, "") || form);

/** `form` without a suffix, whatever the script of its digits. */
function cut(form: string, suffix: RegExp) {
  const bare = form.replace(ENDING, "");
  return bare.slice(0, suffix.exec(suffix === COUNT ? plainDigits(bare) : bare)?.index);
}

export const withoutShortcut = (name: string) => cut(tidy(name).toLowerCase(), SHORTCUT);

/**
 * Only the shown name may carry a shortcut, a count, "(optional)" or, for a toggle, a state.
 * Without `counted`, a count in brackets is a part of the shown name.
 */
export function likeness(wanted: string, shown: string, toggle = false, counted = true): number {
  if (shown.length > wanted.length + 300) return 0;
  if (squeeze(wanted) === squeeze(shown)) return EXACT;
  const goal = wording(tidy(wanted).toLowerCase());
  let form = tidy(shown).toLowerCase();
  const fits = () => form && wording(form) === goal && symbolsAgree(wanted, form);
  if (fits()) return NORMALISED;
  for (const suffix of [SHORTCUT, NEED, counted && COUNT, toggle && STATE].filter(Boolean)) {
    const longer = form;
    form = cut(form, suffix);
    if (form !== longer && fits()) return NORMALISED;
  }
  return 0;
}

/** The start of the word after the count, so that "1 item" goes with "2 items". */
function unitCounted(name: string) {
  const found = COUNT.exec(plainDigits(tidy(name).toLowerCase().replace(ENDING, "")));
  return found && (found[1] ?? "").slice(0, 3);
}

/**
 * Whether the other options carry counts like this one's, which makes them decoration.
 * Half of them must. The first may be a prompt, or stand for them all.
 */
export function countsAlike(option: string, others: string[]) {
  const unit = unitCounted(option);
  const alike = others.filter((other) => unitCounted(other) === unit).length;
  if (unit === null || !alike) return false;
  return 2 * alike >= others.length - (unitCounted(others[0]) === unit ? 0 : 1);
}

/** The state that a toggle's text spells out, as in "Dark mode: Off", or null. */
export function spelledState(text: string) {
  const form = normalise(text);
  // "Turn on" and "Log off" say what a click does, not how things stand.
  if (/^(?:turn|switch|log|sign|power|go|move|carry|add)\b/.test(form)) return null;
  const word = /^(on|off)$/.exec(form)?.[1] ?? STATE.exec(form)?.[1];
  return word ? word === "on" : null;
}

const isWordy = (char: string) =>
  /\w/.test(char) || (char > "~" && /[\p{L}\p{M}\p{N}]/u.test(char));

/** Whether the character beyond one end of a phrase carries on its word, or its symbol. */
function runsOn(end: string, beyond: string) {
  if (!beyond) return false;
  if (isSymbol(end)) return end === beyond;
  return isWordy(end) && !UNSPACED.test(end) && isWordy(beyond);
}

export const hasDigits = (text: string) => /\d/.test(plainDigits(text));

const numberSpans = (text: string) =>
  [...plainDigits(text).matchAll(NUMBERS)].map(({ index, 0: all }) => [index, index + all.length]);

/** Each number in the text, whole. */
export function numbersIn(text: string) {
  const plain = tidy(text);
  return numberSpans(plain).map((span) => plain.slice(...span));
}

/** Whether the text has these whole words, in the same case, with no "not" before them. */
export function hasWords(text: string, wanted: string) {
  const [shown, words] = [tidy(text), tidy(wanted)];
  if (!words) return true;
  const letters = [...words];
  let numbers: number[][] | null = hasDigits(words) ? null : [];
  for (let at = shown.indexOf(words); at >= 0; at = shown.indexOf(words, at + 1)) {
    const end = at + words.length;
    const before = shown.slice(0, at);
    const [[after = ""], last = ""] = [shown.slice(end, end + 2), [...before.slice(-2)].at(-1)];
    numbers ??= numberSpans(shown);
    const cuts = numbers.some(([low, high]) => [at, end].some((edge) => low < edge && edge < high));
    const isRange = letters[0] === "-" && hasDigits(last);
    const isPart = runsOn(letters[0], last) || runsOn(letters.at(-1)!, after);
    if (!(cuts || isRange || isPart || MODIFIER.test(after) || NEGATION.test(before))) return true;
  }
  return false;
}

/** Whether the name has this part, in any case. A number in it must be whole. */
export function hasPart(name: string, wanted: string) {
  const [shown, part] = [tidy(name), tidy(wanted)];
  const [text, goal] = [shown.toLowerCase(), part.toLowerCase()];
  if (!goal || !text.includes(goal)) return false;
  const numbers = hasDigits(part) ? numberSpans(shown.length === text.length ? shown : text) : [];
  const cuts = (edge: number) => numbers.some(([low, high]) => low < edge && edge < high);
  for (let at = text.indexOf(goal); at >= 0; at = text.indexOf(goal, at + 1))
    if (!cuts(at) && !cuts(at + goal.length)) return true;
  return false;
}
