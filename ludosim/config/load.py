"""The way in: a config file or a dict, with flags, becomes an experiment."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ludosim.config.keys import default
from ludosim.config.reader import Draft, read_draft
from ludosim.config.tree import Node, Remarks, from_python
from ludosim.config.variants import build_variants
from ludosim.config.writer import HEADER
from ludosim.errors import InputError, Origin
from ludosim.experiment import Experiment, Goal, Variant
from ludosim.spelling import printable, quote

if TYPE_CHECKING:
    from ludosim.engine.bots import Bots


class Flag(NamedTuple):
    spelled: str  # such as --games, for messages
    key: str
    value: object


class Loaded(NamedTuple):
    experiment: Experiment
    warnings: list[str]


def load_experiment(
    config: Path | Mapping[str, Any],
    flags: Sequence[Flag] = (),
    defaults: Mapping[str, Any] | None = None,
    goal_fault: Callable[[Goal], str | None] = lambda goal: None,
    bots: "Bots | None" = None,
) -> Loaded:
    """Raises one InputError with all the mistakes. `defaults` replaces those of the run's keys.

    `goal_fault` knows the metrics, which are declared above this layer.
    """
    return load_with_draft(config, flags, defaults, goal_fault, bots)[0]


def load_with_draft(
    config: Path | Mapping[str, Any],
    flags: Sequence[Flag],
    defaults: Mapping[str, Any] | None,
    goal_fault: Callable[[Goal], str | None],
    bots: "Bots | None" = None,
) -> tuple[Loaded, Draft]:
    """Further variants can be made from the draft."""
    remarks, defaults = Remarks(), dict(defaults or {})
    if isinstance(config, Path):
        from ludosim.config.parser import parse, read_text  # a command with no file starts faster without

        text = read_text(config)
        remarks.is_stored = text.startswith(HEADER)
        tree = parse(text, str(config), remarks)
        defaults.setdefault("name", printable(config.stem))
    else:
        tree = from_python(config, Origin())
    changes = [(flag.key, Node(flag.value, Origin(flag.spelled))) for flag in flags]
    draft = read_draft(tree, changes, remarks, bots=bots or {})
    variants, skipped = build_variants(draft, remarks)
    values = defaults | _run_keys(draft, remarks)
    for goal in draft.goals:
        if fault := goal_fault(goal):
            remarks.mistake(goal.origin, f"goals.{quote(goal.key)} {fault}")
    remarks.raise_mistakes()
    if values.get("study") == "tournament" and (fault := tournament_fault(variants)):
        cure = "Remove `study` to play them as they are, or use: ludosim tournament --strategies A,B,..."
        origin = (draft.top | draft.flags)["study"].origin
        raise InputError(origin.prefix(f"study: tournament needs a variant for every pairing, but {fault}. {cure}"))

    def value(key: str) -> Any:
        return values.get(key, default(key))

    experiment = Experiment(
        name=value("name") or variants[0].name,
        games=value("games"),
        seed=value("seed"),
        variants=tuple(variants),
        sampled=value("measures") == "all",
        keep_games=value("keep_games"),
        seconds_per_roll=value("seconds_per_roll"),
        roster=draft.roster,
        skipped=tuple(skipped),
        study=value("study"),
        question=value("question"),
        seconds_per_move=value("seconds_per_move"),
        goals=tuple(draft.goals),
        cross_check=value("cross_check") if value("measures") == "all" else (),
    )
    return Loaded(experiment, list(remarks.warnings.values())), draft


def _run_keys(draft: Draft, remarks: Remarks) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for layer in draft.top, draft.flags:
        if "games" in layer and "precision" in layer:
            remarks.mistake(layer["precision"].origin, "precision and games both set the number of games. Keep one.")
        values |= {"games" if key == "precision" else key: entry.value for key, entry in layer.items()}
    return values


def tournament_fault(variants: Sequence[Variant]) -> str | None:
    """Why the variants are not each strategy, alone, against a table of each other one."""
    first = variants[0]
    for variant in variants:
        lone, *others = variant.strategy_names
        if len(set(others)) > 1 or lone in others:
            return f"{quote(variant.name)} is not one player against a table of one other strategy"
        if variant.seating != "rotate":
            return f"{quote(variant.name)} does not rotate the seats"
        if (variant.rules, variant.table.seats) != (first.rules, first.table.seats):
            return f"{quote(variant.name)} has other rules or seats than {quote(first.name)}"
    played = Counter(tuple(variant.strategy_names[:2]) for variant in variants)
    for pairing in permutations(dict.fromkeys(name for names in played for name in names), 2):
        if played[pairing] != 1:
            return f"{' vs '.join(map(quote, pairing))} is {'there twice' if played[pairing] else 'missing'}"
    return None
