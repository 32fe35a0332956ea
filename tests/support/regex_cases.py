"""Seeded regular expressions, each with texts and the answers of Python's own engine."""

import re
from random import Random

SINGLES = ("a", "b", "É", "1", " ", ".", r"\d", r"\w", r"\.", r"\ ", "[a-b]", "[^a1]", "}", "😀")
REPEATS = ("", "", "", "*", "+", "?", "+?", "{2}", "{1,2}", "{,2}", "{2,}")


def _expression(random, depth):
    def part():
        if random.random() < 0.15:
            return random.choice(("^", "$", r"\b"))
        is_group = depth and random.random() < 0.3
        single = f"({_expression(random, depth - 1)})" if is_group else random.choice(SINGLES)
        return single + random.choice(REPEATS)

    branches = range(random.randint(1, 2))
    return "|".join("".join(part() for _ in range(random.randint(1, 3))) for _ in branches)


def regex_cases(count):
    random = Random(7)
    for _ in range(count):
        source = random.choice(("", "(?i)")) + _expression(random, 1)
        texts = ["".join(random.choices("aAb1 .}😀", k=random.randint(1, 6))) for _ in range(8)]
        yield source, texts, [bool(re.search(source, text)) for text in texts]
