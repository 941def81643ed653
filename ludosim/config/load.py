"""The way in: a config file or a dict, with flags, becomes an experiment."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, permutations
from pathlib import Path
from typing import Any, NamedTuple

from ludosim.config.keys import SKILL_KEYS, VARIANT_KEYS, default
from ludosim.config.reader import Draft, read_draft
from ludosim.config.tree import Node, Remarks, from_python
from ludosim.config.values import FAULTY, Layer, ValueReader
from ludosim.config.variants import build_variants
from ludosim.errors import InputError, Origin
from ludosim.experiment import Experiment, Goal, Variant
from ludosim.files import split_config
from ludosim.formats import upgraded_config
from ludosim.players.roster import Bots
from ludosim.spelling import printable, quote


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
    bots: Bots | None = None,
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
    bots: Bots | None = None,
) -> tuple[Loaded, Draft]:
    """Further variants can be made from the draft."""
    remarks, defaults, in_short = Remarks(), dict(defaults or {}), ""
    if isinstance(config, Path):
        from ludosim.config.parser import parse, read_text  # a command with no file starts faster without

        file, in_short = split_config(str(config)) or (str(config), "")
        tree = parse(read_text(Path(file)), file, remarks)
        defaults.setdefault("name", printable(Path(file).stem + in_short))
    else:
        tree = from_python(config, Origin())
    changes = [(flag.key, Node(flag.value, Origin(flag.spelled))) for flag in flags]
    draft = read_draft(tree.changed_to(upgraded_config(tree.plain())), changes, remarks, bots=bots or {})
    if in_short:
        _change_every_variant(draft, Node(in_short, Origin(quote(config))), remarks)
    variants, skipped = build_variants(draft, remarks)
    values = defaults | _run_keys(draft, remarks)
    skilled, against = _skill(draft, defaults.get("skill", default("skill")), remarks)
    for goal in chain(draft.goals, *draft.own_goals.values()):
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
        goals=tuple(goal for goal in draft.goals if not goal.aim),
        objective=next((goal for goal in draft.goals if goal.aim), None),
        skilled=skilled,
        skill_against=against,
        learners=(0, 1),
        unasked=frozenset(key for key in ("skill", "cross_check") if not any(each.startswith(key) for each in values)),
        cross_check=value("cross_check") if value("measures") == "all" else (),
    )
    return Loaded(experiment, list(remarks.warnings.values())), draft


def _change_every_variant(draft: Draft, in_short: Node, remarks: Remarks) -> None:
    """With the changes that follow a file's name, as `:dice=2` does in `family.yaml:dice=2`."""
    changes = ValueReader(remarks, draft.roster).changes(in_short, VARIANT_KEYS, "")
    for key in changes.keys() & draft.sweep.keys():
        remarks.mistake(in_short.origin, f"the file sweeps {key}. Change the sweep, or pick a value with --variant.")
    draft.variants = {name: layer | changes for name, layer in (draft.variants or {"": {}}).items()}
    draft.claims = {}


def _skill(draft: Draft, untyped: tuple[str, tuple[str, ...]], remarks: Remarks) -> tuple[str, tuple[str, ...]]:
    """The skilled strategy, which is empty for none, and those that it meets."""
    (skilled, against), parts = untyped, Layer()
    for layer in draft.top, draft.flags:
        if "skill" in layer and layer["skill"].value is not FAULTY:
            parts, skilled = dict(layer["skill"].value or {}), untyped[0] if layer["skill"].value is not None else ""
        parts |= {key: layer[key] for key in SKILL_KEYS if key in layer}
    typed = {key.removeprefix("skill."): entry for key, entry in parts.items() if entry.value is not FAULTY}
    skilled = typed["player"].value if "player" in typed else untyped[0] if typed else skilled
    if "against" not in typed:
        return skilled, tuple(name for name in against if name != skilled) or against
    if skilled in typed["against"].value:
        cure = "Against its like it wins a fair share. Take it out."
        remarks.mistake(typed["against"].origin, f"skill.against names {quote(skilled)}, the player itself. {cure}")
    return skilled, typed["against"].value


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
        lone, *others = variant.players
        if len(set(others)) > 1 or lone in others:
            return f"{quote(variant.name)} is not one player against a table of one other strategy"
        if variant.seating != "rotate":
            return f"{quote(variant.name)} does not rotate the seats"
        if (variant.rules, variant.table.seats) != (first.rules, first.table.seats):
            return f"{quote(variant.name)} has other rules or seats than {quote(first.name)}"
    played = Counter(tuple(variant.players[:2]) for variant in variants)
    for pairing in permutations(dict.fromkeys(name for names in played for name in names), 2):
        if played[pairing] != 1:
            return f"{' vs '.join(map(quote, pairing))} is {'there twice' if played[pairing] else 'missing'}"
    return None
