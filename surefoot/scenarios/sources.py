"""From a path or a mapping to a document with its project and its caller's values."""

import os
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from surefoot.core.errors import InputError
from surefoot.core.specs import FilePath
from surefoot.scenarios.builder import Source
from surefoot.scenarios.files import read_document, shortest
from surefoot.scenarios.models.base import ALL_PERMISSIONS, Permission
from surefoot.scenarios.models.values import as_written
from surefoot.scenarios.nodes import Document, FormatError, from_python
from surefoot.scenarios.project import Project, find_project

Origin: TypeAlias = FilePath | Mapping[str, Any] | Document


class SourceCache:
    """What the scenarios of one call share, so that each file is read once."""

    def __init__(
        self, vars: Mapping[str, str] | None, permissions: Collection[Permission] = ALL_PERMISSIONS
    ) -> None:
        self._given = {name: _given(name, value) for name, value in (vars or {}).items()}
        self._permissions = permissions
        self._read = cache(lambda path: read_document(shortest(path)))
        self._project = cache(lambda folder: find_project(folder, self._given))

    def source(self, origin: Origin) -> Source:
        if isinstance(origin, Document):
            document = origin
        else:
            document = python_document(origin) if isinstance(origin, Mapping) else _file(origin)
        folder = (Path(document.file).parent if document.file else Path()).resolve()
        trusted = set(self._permissions) == set(ALL_PERMISSIONS)
        return Source(
            document=document,
            folder=folder,
            given=self._given,
            project=self._project(folder) if trusted else Project(),
            read=self._read,
            permissions=self._permissions,
        )


def _given(name: str, value: Any) -> str:
    try:
        return as_written(value)
    except FormatError as error:
        raise InputError(f"The variable {name}: {error}") from None


def _file(path: Any) -> Document:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A scenario is a path or a mapping, not a {type(path).__name__}.")
    return read_document(Path(path))


def python_document(data: Any) -> Document:
    try:
        return Document(from_python(data))
    except FormatError as error:
        raise InputError(f"In this scenario {error}") from None
