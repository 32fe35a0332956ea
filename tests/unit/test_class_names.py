import ast
from collections import defaultdict
from pathlib import Path

import surefoot


def test_each_class_name_appears_once_in_the_package():
    """A search for a name then finds one thing."""
    package, homes = Path(surefoot.__file__).parent, defaultdict(list)
    for path in package.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path.relative_to(package).as_posix())

    assert "Result" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
