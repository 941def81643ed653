"""An experiment as a config with everything spelled out. Running it gives the same numbers."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ludosim.config.keys import TABLE_KEYS
from ludosim.experiment.model import Experiment
from ludosim.strategies.stock import WeightsByName

HEADER = "# Written by ludosim: the experiment with everything spelled out."

# Left as they are, these would be tidied away when the file is read.
_FRAGILE = re.compile("[\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]")


def config_text(experiment: Experiment) -> str:
    baseline = experiment.variants[0].spelled_out()
    top = {
        "name": experiment.name,
        **({"question": experiment.question} if experiment.question else {}),
        **({} if experiment.study in ("run", "design") else {"study": experiment.study}),
        "games": experiment.games,
        "seed": experiment.seed,
        "measures": "all" if experiment.sampled else "basic",
        "cross_check": list(experiment.cross_check),
        "keep_games": experiment.keep_games,
        "seconds_per_roll": experiment.seconds_per_roll,
        **({"seconds_per_move": experiment.seconds_per_move} if experiment.seconds_per_move else {}),
        **{key: value for key, value in baseline.items() if key in TABLE_KEYS},
    }
    lines = [
        HEADER,
        *(f"# {name} is a bot. Give its code again, as --bot NAME=FILE.py:FUNCTION." for name in experiment.bots),
        *_entries(top, ""),
        "rules:",
        *_entries({key: value for key, value in baseline.items() if key not in TABLE_KEYS}, "  "),
        "variants:",
        *_variants(experiment, baseline),
        *(["goals:"] if experiment.goals else []),
        *(f"  {flow(goal.key)}: {flow(goal.bounds)}" for goal in experiment.goals),
        *weights_lines("strategies", experiment.strategies),
        *weights_lines("stock_weights", experiment.stock_weights_in_play()),
    ]
    return "\n".join(lines) + "\n"


def weights_lines(section: str, strategies: WeightsByName) -> Iterator[str]:
    if strategies:
        yield f"{section}:"
    for name, weights in strategies.items():
        yield f"  {flow(name)}:{'' if weights else ' {}'}"
        yield from _entries(weights, "    ")


def flow(value: Any) -> str:
    """A value on one line of YAML. Formatting it here takes a hundredth of the time that a general dumper needs."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, str) and re.fullmatch(r"(?!(?:null|true|false|yes|no|on|off|y|n)$)[a-z][a-z0-9_-]*", value):
        return value
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _entries(values: Mapping[str, Any], indent: str) -> list[str]:
    return [f"{indent}{key}: {flow(value)}" for key, value in values.items()]


def _variants(experiment: Experiment, baseline: dict[str, Any]) -> Iterator[str]:
    """The first variant of another preset has every setting, and later ones merge it in."""
    first_of_preset = {baseline["preset"]: baseline}
    for variant in experiment.variants:
        values, preset = variant.spelled_out(), variant.rules.preset
        first = first_of_preset.setdefault(preset, values)
        changes = {key: value for key, value in values.items() if value != first[key]}
        if first is values:
            yield f"  {flow(variant.name)}: &{preset} {flow(values)}"
        elif first is baseline:
            yield f"  {flow(variant.name)}: {flow(changes)}"
        else:
            yield f"  {flow(variant.name)}: {{<<: *{preset}{', ' * bool(changes)}{flow(changes)[1:]}"
