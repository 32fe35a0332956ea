"""The format's JSON Schema. `python -m surefoot.scenarios.schema` writes the published file."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from surefoot.scenarios.models.scenario import ScenarioModel

SCHEMA_FILE = Path(__file__).with_name("scenario.schema.json")


class _AsWritten(GenerateJsonSchema):
    """In the models None stands for an absent key. A file leaves the key out."""

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_text() -> str:
    schema = ScenarioModel.model_json_schema(schema_generator=_AsWritten)
    whole = {"$schema": _AsWritten.schema_dialect, **schema, "title": "Surefoot scenario"}
    return json.dumps(whole, indent=1, ensure_ascii=False).replace('Model"', '"') + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema_text(), encoding="utf-8")
