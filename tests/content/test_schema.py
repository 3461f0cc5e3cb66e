"""The published JSON Schema of settings and game files."""

import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from apocrypha_tui.files import shipped
from tests.storage.settings.samples import CARRIED, NIGHT_SHIFT, STARSHIP
from tests.tools.schema import SCHEMA, schema_text

SHIPPED = [path for kind in ("games", "settings") for path in shipped("rules", kind).glob("*.toml")]


def accepts(text):
    return Draft202012Validator(json.loads(SCHEMA.read_text("utf-8"))).is_valid(tomllib.loads(text))


def test_the_schema_is_current():
    assert SCHEMA.read_text("utf-8") == schema_text(), "run: make docs"


def test_the_schema_accepts_every_shipped_file_and_so_does_the_app(library):
    samples = [STARSHIP + CARRIED, NIGHT_SHIFT, "extends = 'night-shift'\nstats.max = 4"]
    assert all(map(accepts, samples))
    for path in SHIPPED:
        assert accepts(path.read_text("utf-8")), path
        assert library.shelf.load(path.stem).report(path) == []


@pytest.mark.parametrize(
    "text",
    [
        STARSHIP.replace("start = 500", "strat = 500"),
        STARSHIP.replace('"party"', '"crew"'),
        STARSHIP.replace("aprpg", "apocrypha"),
        NIGHT_SHIFT.replace("max = 5", "max = 0"),
        NIGHT_SHIFT.replace('name = "Night Shift"', ""),
    ],
    ids=range(5),
)
def test_the_schema_refuses_a_wrong_key_or_value(text):
    assert not accepts(text)
