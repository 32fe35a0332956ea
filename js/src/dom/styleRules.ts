// The style rules of a sheet, with those that it imports or nests in a condition.

export function* styleRules(
  holder: (CSSStyleSheet | CSSRule) & { cssRules?: CSSRuleList },
): Generator<CSSStyleRule> {
  let rules: Iterable<CSSRule> = [];
  try {
    rules = holder.cssRules ?? [];
  } catch {
    // A sheet from another origin cannot be read.
  }
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) yield rule;
    else yield* styleRules((rule as CSSImportRule).styleSheet ?? rule);
  }
}
