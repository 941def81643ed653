"""What each rule does: the baseline, and a variant for each sensible change to one setting."""

from collections.abc import Iterator
from dataclasses import replace

from ludosim.errors import InputError
from ludosim.experiment.model import Experiment, Variant
from ludosim.rules.fields import named_values
from ludosim.rules.ruleset import Rules, with_changes
from ludosim.rules.settings import SETTINGS, Settings, pieces_needed, written
from ludosim.rules.table import Table
from ludosim.rules.validation import without_effect

DEFAULT_GAMES = 200_000


def effects_experiment(experiment: Experiment, baseline: Variant) -> Experiment:
    variants, skipped = [replace(baseline, family="", point={})], []
    for key in SETTINGS:
        for value in _alternatives(baseline.rules, key):
            name = f"{key}={written(value)}"
            try:
                variants.append(_changed(baseline, name, key, value))
            except InputError as reason:
                skipped.append(f"{name}: {str(reason).splitlines()[0]}")
    if any(variant.name == baseline.name for variant in variants[1:]):
        variants[0] = replace(variants[0], name="baseline")
    return replace(experiment, variants=tuple(variants), skipped=tuple(skipped), study="effects")


def _alternatives(rules: Rules, key: str) -> Iterator[object]:
    """Values that people really play with. A switch or a choice of words needs no entry: all its values are tried."""
    now = getattr(rules, key)
    sensible: dict[str, list[object]] = {
        "arms": [rules.arms - 1, rules.arms + 1],
        "arm_length": [rules.arm_length - 2, rules.arm_length + 2],
        "skipped": [0 if rules.skipped else 1],
        "home_stretch": [rules.home_stretch - 2, rules.home_stretch + 2],
        "safe_squares": [(), _toggled(rules.safe_squares, 0), rules.safe_squares or (0, rules.arm_length * 2 // 3)],
        "pieces": [2, 3, 4],
        "pieces_out": [0, 1],
        "pieces_to_win": [count for count in (1, 2, rules.pieces) if count != pieces_needed(rules)],
        "dice": [1, 2],
        "entry_rolls": [(6,), (1, 6), (1, 2, 3, 4, 5, 6)],
        "entry_tries": [1, 3],
        "extra_roll_on": [_toggled(rules.extra_roll_on, event) for event in named_values(Settings, "extra_roll_on")],
        "six_counts": [6, 7, 12],
        "capture_bonus": [0, 10, 20],
        "home_bonus": [0, 10, 20],
    }
    values = sensible.get(key, [not now] if isinstance(now, bool) else [*named_values(Settings, key)])
    return (value for value in dict.fromkeys(values) if value != now)


def _toggled(members: tuple[int, ...] | tuple[str, ...], member: int | str) -> tuple[object, ...]:
    return tuple(sorted({*members} ^ {member}, key=lambda item: (isinstance(item, str), item)))


def _changed(baseline: Variant, name: str, key: str, value: object) -> Variant:
    """Raises an InputError with the reason where the change is impossible, or can have no effect."""
    rules = with_changes(baseline.rules, {key: value})
    idle = [{c.message for c in without_effect(either) if c.keys[0] == key} for either in (baseline.rules, rules)]
    if reasons := idle[0] ^ idle[1]:
        raise InputError(max(reasons))
    if key == "must_move" and all(player.weights.passing is None for player in baseline.players):
        raise InputError("no strategy at the table ever passes.")
    table = Table(rules, baseline.table.players, None if key == "arms" else baseline.table.seats)
    return Variant(name, table, baseline.players, baseline.seating)
