"""What users can name, as plain data. It uses public entry points only, so it runs on any release.

`python tests/support/public_surface.py DIR` writes the snapshot of the installed Surefoot.
"""

import dataclasses
import inspect
import json
import sys
import typing
from contextlib import suppress
from importlib import metadata, resources
from pathlib import Path
from unittest import mock

import pytest
import typer
from pydantic import BaseModel
from typing_extensions import is_typeddict

import surefoot
from surefoot.cli import build_app, main

_SPECIAL_METHODS = ("__enter__", "__aenter__", "__bool__")


def python_api():
    return {name: _describe(getattr(surefoot, name)) for name in surefoot.__all__}


def command_line():
    commands = typer.main.get_command(build_app()).commands
    return {name: _command(command.params) for name, command in commands.items()}


def mcp_tools():
    from mcp.server.mcpserver import MCPServer

    tools = []

    async def list_tools(server):
        tools.extend(await server.list_tools())

    with (
        mock.patch.object(MCPServer, "run_stdio_async", list_tools),
        mock.patch.object(sys, "argv", ["surefoot", "mcp"]),
        suppress(SystemExit),
    ):
        main()
    return {tool.name: _without_prose(tool.input_schema) for tool in tools}


def pytest_plugin():
    [entry] = metadata.distribution("surefoot").entry_points.select(group="pytest11")
    plugin, parser, config = entry.load(), mock.Mock(), mock.Mock()
    plugin.pytest_addoption(parser)
    plugin.pytest_configure(config)
    fixture_type = type(pytest.fixture(lambda: None))
    fixtures = [name for name in _public(plugin) if isinstance(getattr(plugin, name), fixture_type)]
    return {
        "options": {
            flag: {key: given.kwargs.get(key) for key in ("action", "default", "choices")}
            for given in parser.getgroup().addoption.call_args_list
            for flag in given.args
        },
        "markers": [call.args[1].split(":")[0] for call in config.addinivalue_line.call_args_list],
        "fixtures": fixtures,
        "surefoot": _methods(type(plugin.surefoot.__wrapped__(mock.Mock()))),
    }


def entry_points():
    found = metadata.distribution("surefoot").entry_points
    return {f"{entry.group}:{entry.name}": entry.value for entry in found}


def scenario_schema():
    text = resources.files("surefoot").joinpath("scenarios/scenario.schema.json").read_text("utf-8")
    return _without_prose(json.loads(text))


def _describe(value):
    if inspect.isfunction(value):
        return _function(value)
    if is_typeddict(value):
        return _keys(value)
    if not inspect.isclass(value):
        return {}
    described = {"methods": _methods(value)}
    if issubclass(value, BaseModel):
        return described | {"fields": _model_fields(value)}
    if issubclass(value, BaseException):
        bases = [base.__name__ for base in value.__mro__[1:-2]]
        return described | {"bases": bases, "exit_code": getattr(value, "exit_code", None)}
    if dataclasses.is_dataclass(value):
        return described | {"arguments": _arguments(value)}
    return described


def _model_fields(model):
    """Each field with its stored name, and the fields of the models inside it."""
    return {
        f"{name} as {field.serialization_alias or name}": _inner_fields(field.annotation, model)
        for name, field in model.model_fields.items()
    }


def _inner_fields(annotation, outer):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        is_new = annotation is not outer and annotation.__name__ not in surefoot.__all__
        return _model_fields(annotation) if is_new else {}
    parts = (_inner_fields(part, outer) for part in typing.get_args(annotation))
    return next(filter(None, parts), {})


def _methods(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("surefoot")]
    members = {
        name: inspect.getattr_static(cls, name)
        for base in ours
        for name in (*_public(base), *_SPECIAL_METHODS)
        if name in vars(base)
    }
    return {
        name: "property" if isinstance(member, property) else _function(getattr(cls, name))
        for name, member in members.items()
        if isinstance(member, property | classmethod) or inspect.isfunction(member)
    }


def _function(function):
    return {"async": inspect.iscoroutinefunction(function), **_arguments(function)}


def _arguments(function):
    found = {"positional": [], "keywords": [], "required": [], "defaults": {}}
    for name, given in inspect.signature(function).parameters.items():
        if name == "self":
            continue
        if given.kind is given.VAR_KEYWORD:
            for keys in map(_keys, filter(is_typeddict, typing.get_args(given.annotation))):
                found["keywords"] += keys["keywords"]
                found["required"] += keys["required"]
            continue
        if given.kind is not given.KEYWORD_ONLY:
            found["positional"].append(f"*{name}" if given.kind is given.VAR_POSITIONAL else name)
        if given.kind in (given.KEYWORD_ONLY, given.POSITIONAL_OR_KEYWORD):
            found["keywords"].append(name)
        if given.default is not given.empty:
            found["defaults"][name] = repr(given.default)
        elif given.kind is not given.VAR_POSITIONAL:
            found["required"].append(name)
    return found


def _keys(typed_dict):
    return {
        "keywords": sorted(typed_dict.__required_keys__ | typed_dict.__optional_keys__),
        "required": sorted(typed_dict.__required_keys__),
    }


def _command(parameters):
    arguments = [each for each in parameters if each.param_type_name == "argument"]
    options = [each for each in parameters if each.param_type_name == "option"]
    return {
        "arguments": {str(at): _parameter(each) for at, each in enumerate(arguments, 1)},
        "options": {
            flag: _parameter(each) for each in options for flag in each.opts + each.secondary_opts
        },
        "required": [str(at) for at, each in enumerate(arguments, 1) if each.required]
        + [each.opts[0] for each in options if each.required],
    }


def _parameter(parameter):
    is_flag = getattr(parameter, "is_flag", False)
    kind = parameter.type_descriptor.annotation
    kinds = (kind, *typing.get_args(kind))
    literals = [each for each in kinds if typing.get_origin(each) is typing.Literal]
    described = {
        "takes": ["nothing" if is_flag else "one"],
        "default": repr(parameter.default),
        "choices": typing.get_args(literals[0]) if literals else None,
        "minimum": parameter.min,
        "maximum": parameter.max,
    }
    if parameter.multiple or parameter.nargs == -1:
        described["takes"].append("many")
    return described


def _without_prose(schema, in_properties=False):
    if isinstance(schema, list):
        return [_without_prose(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_prose(value, key == "properties" and not in_properties)
        for key, value in schema.items()
        if in_properties or key not in ("description", "title")
    }


def _public(namespace):
    return [name for name in vars(namespace) if not name.startswith("_")]


def _as_text(data, depth=3):
    """One line for each small entry, so that the files stay short and their diffs readable."""
    flat = json.dumps(data, ensure_ascii=False)
    if len(flat) < 100 or depth == 0 or not isinstance(data, dict):
        return flat
    lines = ",\n".join(f"{json.dumps(key)}: {_as_text(data[key], depth - 1)}" for key in data)
    return "{\n " + lines.replace("\n", "\n ") + "\n}"


if __name__ == "__main__":
    for part in (python_api, command_line, mcp_tools, pytest_plugin, entry_points, scenario_schema):
        Path(sys.argv[1], f"{part.__name__}.json").write_text(_as_text(part()) + "\n", "utf-8")
