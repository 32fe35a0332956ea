// Asking axe-core, which is loaded beside this script only if the user wants it.

interface Violation {
  id: string;
  help: string;
  nodes: { target: unknown[] }[];
}

declare const axe: {
  run(context: Document, options: object): Promise<{ violations: Violation[] }>;
};

const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

export const violations = async () => {
  // It would send requests of its own to preload styles, and wait for frames that have no axe.
  const options = { runOnly: TAGS, resultTypes: ["violations"], iframes: false, preload: false };
  return (await axe.run(document, options)).violations.map(({ id, help, nodes }) => ({
    rule: id,
    help,
    elements: nodes.map(({ target }) => target.flat().join(" ")),
  }));
};
