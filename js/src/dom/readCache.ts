// While the document is only read, each question about a node has one answer.

let answers: Map<unknown, Map<unknown, unknown>> | null = null;

/** `read` must not scroll, focus, dispatch an event or wait. */
export function withReadCache<Result>(read: () => Result): Result {
  if (answers) return read();
  answers = new Map();
  try {
    return read();
  } finally {
    answers = null;
  }
}

/** `ask`, worked out once for each node within `withReadCache`. Leave its answer unchanged. */
export function cachedRead<Key, Answer>(ask: (node: Key) => Answer): (node: Key) => Answer {
  return (node) => {
    if (!answers) return ask(node);
    let known = answers.get(ask);
    if (!known) {
      known = new Map();
      answers.set(ask, known);
    }
    if (!known.has(node)) known.set(node, ask(node));
    return known.get(node) as Answer;
  };
}
