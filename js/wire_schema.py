"""Prints the JSON Schema of the messages in `wire.py`, from which `npm run wire` makes types."""

import json

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema
from typing_extensions import is_typeddict

from surefoot.tools.browser import wire


class ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """Each title would become a type of its own."""
        return False

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        """json-schema-to-typescript reads tuples as draft 7 writes them."""
        written = super().tuple_schema(schema)
        written["items"] = written.pop("prefixItems")
        return written

    def enum_schema(self, schema: core_schema.EnumSchema) -> JsonSchemaValue:
        """Without its docstring, so that only `wire.py` and the values can make the types stale."""
        return {"enum": super().enum_schema(schema)["enum"]}


messages = tuple(value for value in vars(wire).values() if is_typeddict(value))
schema = TypeAdapter(tuple[messages]).json_schema(schema_generator=ForTypeScript)
print(json.dumps({"title": "WireMessage", "anyOf": schema["items"], "$defs": schema["$defs"]}))
