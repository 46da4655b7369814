"""Ships and scenarios as text that people can edit, and the schema for their editors."""

import re
from collections.abc import Container
from itertools import count
from typing import Any

import tomli_w
from pydantic import TypeAdapter

from game.catalog.books import BOOKS
from game.catalog.fields import Content, slug
from game.catalog.house_rules import json_properties
from game.catalog.library import is_shipped
from game.catalog.scenarios import Scenario, ScenarioPlan


def as_toml(content: Content) -> str:
    return tomli_w.dumps(content)


def free_key(name: str, taken: Container[str]) -> str:
    """A few of the name's letters and digits, which are safe in a file's name too."""
    words = "-".join(re.findall(r"[^\W_]+", slug(name)))[:30].strip("-") or "unnamed"
    keys = (f"{words}-{n}" if n > 1 else words for n in count(1))
    return next(key for key in keys if key not in taken)


def scenario_content(scenario: Scenario, kept: Container[str] = ()) -> Content:
    """So that the file stands alone, ships that are not shipped or `kept` are written into it."""
    content, keys, ships = scenario.plan.content(), dict[str, str](), dict(scenario.plan.ships)
    content.pop("ships", None)
    for placement in (ship for side in content["sides"] for ship in side["ships"]):
        reference, design = placement["ship"], scenario.designs[placement["ship"]]
        if not (
            slug(reference) in scenario.plan.ships
            or reference in kept
            or is_shipped("ship", reference)
        ):
            placement["ship"] = keys.setdefault(reference, free_key(design.name, ships))
            ships[placement["ship"]] = design.content()
    return content | ({"ships": ships} if ships else {})


def json_schema() -> dict[str, Any]:
    """For any ship or scenario, in the spelling that the game writes."""
    models = {model: rulebook for rulebook, book in BOOKS.items() for model in book.ship_models}
    kinds: list[Any] = [*models, ScenarioPlan]
    inputs: list[Any] = [(it, "validation", TypeAdapter(it)) for it in kinds]
    references, schema = TypeAdapter.json_schemas(inputs)
    for model, rulebook in models.items():
        definition = schema["$defs"][model.__name__]
        definition["properties"]["rulebook"] = {"const": rulebook}
        definition["required"].remove("rulebook")  # as a scenario's own ships need not give it
    ship = {"anyOf": [references[model, "validation"] for model in models]}
    schema["$defs"]["ScenarioPlan"]["properties"]["ships"]["additionalProperties"] = ship
    schema["$defs"]["ScenarioPlan"]["properties"]["rules"]["anyOf"] = [
        {"properties": json_properties(it), "additionalProperties": False} for it in BOOKS
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Voidhelm ship or scenario",
        "required": ["rulebook"],
        "anyOf": [*ship["anyOf"], references[ScenarioPlan, "validation"]],
        **schema,
    }
