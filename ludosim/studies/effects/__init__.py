"""What each rule does: the baseline, and a variant for each sensible change to one setting."""

from dataclasses import replace

from ludosim.errors import InputError
from ludosim.experiment import Experiment, Variant
from ludosim.report.cautions import NOBODY_PASSES
from ludosim.rules.doubts import without_effect
from ludosim.rules.ruleset import with_changes
from ludosim.rules.settings import SETTINGS, alternatives, written
from ludosim.sources import without_unasked_experts

DEFAULT_GAMES = 200_000


def effects_experiment(experiment: Experiment, baseline: Variant) -> Experiment:
    experiment = experiment.of_one(baseline)
    variants, skipped = list(experiment.variants), []
    for key in SETTINGS:
        for value in alternatives(baseline.rules, key):
            name = f"{key}={written(value)}"
            try:
                variants.append(_changed(baseline, name, key, value))
            except InputError as reason:
                skipped.append(f"{name}: {str(reason).splitlines()[0]}")
    if any(variant.name == baseline.name for variant in variants[1:]):
        variants[0] = replace(variants[0], name="baseline")
    experiment = replace(experiment, variants=tuple(variants), study="effects")
    if not without_unasked_experts(experiment).anyone_passes(baseline):
        idle = [each for each in variants if each.rules.must_move != baseline.rules.must_move]
        variants = [each for each in variants if each not in idle]
        skipped += [f"{each.name}: it changes none of these games, because {NOBODY_PASSES}" for each in idle]
    return replace(experiment, variants=tuple(variants), skipped=tuple(skipped))


def _changed(baseline: Variant, name: str, key: str, value: object) -> Variant:
    """Raises an InputError with the reason where the change is impossible, or can have no effect."""
    rules = with_changes(baseline.rules, {key: value})
    idle = [{c.message for c in without_effect(either) if c.keys[0] == key} for either in (baseline.rules, rules)]
    if reasons := idle[0] ^ idle[1]:
        raise InputError(max(reasons))
    if key == "places" and baseline.table.sides == 2:
        raise InputError("with two sides, the first place decides the other.")
    return Variant(name, baseline.table.with_rules(rules), baseline.players, baseline.seating)
