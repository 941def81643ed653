"""The named rule sets of `presets.yaml`."""

from functools import cache
from typing import Any, NamedTuple

from ludosim.files import packaged_yaml
from ludosim.rules.settings import NEUTRAL, plain_value
from ludosim.spelling import find_name, quote, suggest

DEFAULT_PRESET = "ludo"


class Preset(NamedTuple):
    about: str
    settings: dict[str, Any]


@cache
def presets() -> dict[str, Preset]:
    entries = packaged_yaml(__package__, "presets.yaml")
    neutral = {key: plain_value(value) for key, value in NEUTRAL.items()}
    return {name: Preset(entry["about"], neutral | entry["settings"]) for name, entry in entries.items()}


def read_preset(typed: object) -> str:
    name = find_name(quote(typed), presets())
    if name is None:
        raise ValueError(f"cannot be {quote(typed)}: there is no such preset. {suggest(quote(typed), presets())}")
    return name
