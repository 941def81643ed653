"""What a reader must know about an experiment's design before trusting its numbers."""

from collections.abc import Iterator

from ludosim.experiment.model import Experiment, Variant
from ludosim.rules.ruleset import Rules, changes_from
from ludosim.spelling import join_words
from ludosim.strategies.stock import EXPERT, weights_name

_MOST_NAMED = 4


def design_notes(experiment: Experiment) -> list[str]:
    """Each note once, with the variants that it concerns."""
    concerned: dict[str, list[str]] = {}
    for variant in experiment.variants:
        for note in _notes(variant, experiment.variants[0]):
            concerned.setdefault(note, []).append(variant.name)
    return [f"{some_names(names)}: {note}" for note, names in concerned.items()]


def some_names(names: list[str]) -> str:
    shown = [f"“{name}”" for name in names]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED - 1 :] = [f"{len(shown) - _MOST_NAMED + 1} more"]
    return join_words(shown)


def _notes(variant: Variant, baseline: Variant) -> Iterator[str]:
    rules = variant.rules
    reference = baseline.rules if variant is not baseline and rules.preset == baseline.rules.preset else None
    changes_must_move = rules.must_move != (reference or Rules(rules.preset)).must_move
    if changes_must_move and not variant.anyone_passes:
        yield "must_move changes nothing, because no strategy at the table ever passes. Give one a `pass` weight."

    for name in dict.fromkeys(weights_name(name, rules.preset) for name in variant.strategy_names):
        kind, _, preset = name.partition("@")
        if kind == EXPERT:
            tuned_for = Rules(preset)
            other_rules = bool(changes_from(tuned_for, rules).keys() - {"max_rolls"})
            against_random = sum(player.is_random for player in variant.players) == tuned_for.arms - 1
            other_table = variant.table.players != tuned_for.arms or not against_random
            if differing := ["rules"] * other_rules + ["players"] * other_table:
                yield (
                    f"{name} was tuned for plain {preset} against {tuned_for.arms - 1} random players. "
                    f"The {join_words(differing)} here differ, so it may not be the strongest."
                )
