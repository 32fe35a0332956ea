"""docs/troubleshooting.md has an entry for each reason code in the source, and for no other."""

import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
CODE_NAMES = {"code", "reason_code"}
STATUSES = {"failed", "not_run"}  # A step with no code of its own is reported by its status.


def nodes_of(pattern):
    trees = [ast.parse(path.read_bytes()) for path in ROOT.glob(pattern)]
    return [node for tree in trees for node in ast.walk(tree)]


def parameters(definition):
    if isinstance(definition, ast.ClassDef):
        return [field.target.id for field in definition.body if isinstance(field, ast.AnnAssign)]
    return [argument.arg for argument in definition.args.args if argument.arg != "self"]


def texts_given_as(names, nodes):
    """Every text that is assigned or passed to one of these names, directly or as a constant."""
    positions, constants, values = defaultdict(set), {}, []
    for node in nodes:
        match node:
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                positions[node.name] |= {i for i, p in enumerate(parameters(node)) if p in names}
            case ast.Assign([ast.Name(name)], ast.Constant(str(text))) if name.isupper():
                constants[name] = text
            case ast.Assign([ast.Name(name)], value) | ast.keyword(name, value) if name in names:
                values.append(value)
    for node in nodes:
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
                values += [value for i, value in enumerate(arguments) if i in positions[name]]

    def texts(value):
        match value:
            case ast.Constant(str(text)):
                return {text}
            case ast.Name(name) if name in constants:
                return {constants[name]}
            case ast.IfExp(_, body, orelse):
                return texts(body) | texts(orelse)
            case ast.BoolOp(_, options):
                return set().union(*map(texts, options))
        return set()

    return set().union(*map(texts, values))


def test_the_page_lists_exactly_the_reason_codes():
    of_runs = texts_given_as(CODE_NAMES, nodes_of("surefoot/**/*.py")) - STATUSES
    files = ("checks/routes.py", "checks/route_warnings.py", "runner/**/*route.py")
    judging_routes = [node for file in files for node in nodes_of(f"surefoot/{file}")]
    of_routes = texts_given_as({"kind"}, judging_routes)
    page = (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")

    listed = re.findall(r"^\| `(\w+)` \| .+ \| .+ \|$", page, re.MULTILINE)

    assert sorted(listed) == sorted(of_runs | of_routes)
