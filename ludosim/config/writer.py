"""An experiment as a config with everything spelled out. Running it gives the same numbers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import yaml

from ludosim import limits
from ludosim.config.keys import TABLE_KEYS
from ludosim.experiment import Experiment, Goal, Variant
from ludosim.formats import FORMAT
from ludosim.players.roster import Definition

HEADER = "# Written by ludosim: the experiment with everything spelled out."


class _Line(dict[Any, Any]):
    """A section that is written on one line."""


class _Dumper(yaml.CSafeDumper):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return not isinstance(data, _Line)


_MERGE, _MAP, _LIST = (f"tag:yaml.org,2002:{kind}" for kind in ("merge", "map", "seq"))
_Dumper.add_representer(_Line, lambda dumper, line: dumper.represent_mapping(_MAP, line, flow_style=True))
_Dumper.add_representer(list, lambda dumper, items: dumper.represent_sequence(_LIST, items, flow_style=True))
_Dumper.add_representer(type(...), lambda dumper, _: dumper.represent_scalar(_MERGE, "<<"))


def config_text(experiment: Experiment) -> str:
    strategy, skilled = experiment.sole_strategy, experiment.skilled
    baseline = _keys(experiment.variants[0], strategy)
    top = {
        "format": FORMAT,
        "name": experiment.name[: limits.NAME_CHARACTERS],
        **({"question": experiment.question} if experiment.question else {}),
        **({} if experiment.study in ("run", "design") else {"study": experiment.study}),
        "games": experiment.games,
        "seed": experiment.seed,
        "measures": "all" if experiment.sampled else "basic",
        "cross_check": list(experiment.cross_check),
        "skill": _Line(player=skilled, against=list(experiment.skill_against)) if skilled else "none",
        "keep_games": experiment.keep_games,
        "seconds_per_roll": experiment.seconds_per_roll,
        "seconds_per_move": experiment.seconds_per_move,
        **({"strategy": strategy} if strategy else {}),
        **{key: value for key, value in baseline.items() if key in TABLE_KEYS},
        "rules": {key: value for key, value in baseline.items() if key not in TABLE_KEYS},
        "variants": dict(_variants(experiment, baseline, strategy)),
    }
    sections = {
        "goals": _goals([*experiment.goals, *filter(None, [experiment.objective])]),
        "strategies": _plain(experiment.definitions()),
        "stock_weights": _plain(experiment.stock_weights_in_play(unless_unlearned=True)),
    }
    bots = (
        f"# {name} is a bot. Give its code again, as --bot NAME=FILE.py:FUNCTION." for name in experiment.roster.bots
    )
    return "\n".join([HEADER, *bots, yaml_text(top | {key: value for key, value in sections.items() if value})])


def yaml_text(value: Any) -> str:
    return str(yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30))


def flow(value: Any) -> str:
    """A value as it stands on one line of YAML."""
    return yaml_text([value])[1:-2]


def _keys(variant: Variant, strategy: str) -> dict[str, Any]:
    """Where all play one strategy it is named once, so that `--strategy` changes it for every variant."""
    return variant.spelled_out() | ({"players": len(variant.players)} if strategy else {})


def _goals(goals: Sequence[Goal]) -> dict[str, Any]:
    """A share of 100% or more is ambiguous without its sign."""

    def written(goal: Goal) -> _Line:
        in_percent = goal.in_percent and max(map(abs, goal.bounds.values())) >= 1
        return _Line({side: f"{100 * bound:.12g}%" if in_percent else bound for side, bound in goal.bounds.items()})

    return dict((goal.aim, goal.key) if goal.aim else (goal.key, written(goal)) for goal in goals)


def _plain(strategies: Mapping[str, Definition]) -> dict[str, Any]:
    return {name: dict(weights) for name, weights in strategies.items()}


def _variants(experiment: Experiment, baseline: dict[str, Any], strategy: str) -> Iterator[tuple[str, _Line]]:
    """The first variant of another preset has every setting, and later ones merge it in."""
    has_own = any(variant.goals or variant.baseline for variant in experiment.variants)
    baseline = baseline | ({"goals": {}, "baseline": None} if has_own else {})
    first_of_preset = {baseline["preset"]: baseline}
    for variant in experiment.variants:
        values = _Line(_keys(variant, strategy))
        values |= {"goals": _goals(variant.goals), "baseline": variant.baseline or None} if has_own else {}
        first = first_of_preset.setdefault(variant.rules.preset, values)
        changes = {key: value for key, value in values.items() if value != first[key]}
        if not changes and variant is not experiment.variants[0]:
            changes = {"seating": variant.seating}  # with nothing under it, its name would have to say what it plays
        merged = {} if first is baseline else {...: first}
        yield variant.name, values if first is values else _Line(merged | changes)
