"""The named rule sets of `presets.yaml`."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from ludosim.rules.settings import NEUTRAL, plain_value
from ludosim.spelling import find_name, quote, suggest

DEFAULT_PRESET = "ludo"


class Preset(NamedTuple):
    about: str
    settings: dict[str, Any]


@cache
def presets() -> dict[str, Preset]:
    entries = YAML(typ="safe").load(files(__package__).joinpath("presets.yaml").read_bytes())
    neutral = {key: plain_value(value) for key, value in NEUTRAL.items()}
    return {name: Preset(entry["about"], neutral | entry["settings"]) for name, entry in entries.items()}


def read_preset(typed: object) -> str:
    name = find_name(quote(typed), presets())
    if name is None:
        raise ValueError(f"cannot be {quote(typed)}: there is no such preset. {suggest(quote(typed), presets())}")
    return name
