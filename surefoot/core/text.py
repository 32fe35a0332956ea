"""Fitting text from pages, servers and commands into a one-line message."""


def excerpt(text: str, most: int = 120) -> str:
    """The text on one line, cut short with an ellipsis.

    `Secrets.redact` knows that mark, and still finds a secret that was cut by it.
    """
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"
