"""What limits a run's findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import STALLING_SHARE, Completion, Measured
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import OWN, SAMPLE, SKILL, Experiment, Variant
from ludosim.report.names import some_names, some_titles, title_of
from ludosim.rules.ruleset import Rules
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted, join_words

NOBODY_PASSES = "nobody who plays them ever passes. Seat expert, which passes where that pays."
_MOST_TOLD = 8


def cautions(outcome: Outcome, has_baseline: bool = True) -> list[str]:
    shortfall, comparison = outcome.shortfall(), outcome.comparison
    return [
        *([shortfall] if shortfall else []),
        *_lacking(comparison.variants),
        *_unfinished(comparison.variants),
        *_unfinished_aside(comparison.variants),
        *(_too_alike(comparison) if has_baseline else []),
        *design_notes(_titled(outcome.experiment)),
    ]


def no_winner(completion: Completion, max_rolls: int, noun: str = "game") -> str:
    """How every study tells of unfinished games."""
    count = f"{completion.unfinished:,} of {counted(completion.games, noun)}"
    return f"{count} had no winner after {counted(max_rolls, 'roll')}"


def _titled(experiment: Experiment) -> Experiment:
    return replace(experiment, variants=tuple(replace(each, name=title_of(each)) for each in experiment.variants))


def _lacking(variants: Sequence[Measured]) -> Iterator[str]:
    concerned: dict[tuple[str, ...], list[Measured]] = {}
    for measured in variants:
        if lacking := tuple(measured.lacking):
            concerned.setdefault(lacking, []).append(measured)
    for lacking, some in concerned.items():
        yield (
            f"{_names(some)}: the stored games lack {join_words(lacking)}, which ludosim did not measure when they "
            "were played. Run the folder's config.yaml into it again to add what is missing."
        )


def _unfinished(variants: Sequence[Measured]) -> Iterator[str]:
    stalling = [measured for measured in variants if measured.stalls]
    for measured in stalling[:_MOST_TOLD]:
        yield (
            f"{_names([measured])}: {no_winner(measured.completion, measured.variant.rules.max_rolls)}. Its numbers "
            "cover the finished games only, so it is not ranked, and nothing is concluded from them."
        )
    if rest := stalling[_MOST_TOLD:]:
        yield f"The same holds for {_names(rest)}."
    sound = [measured for measured in variants if not measured.stalls]
    if few := [measured for measured in sound if measured["unfinished"].value]:
        yield f"{_names(few)}: a few games, at most {STALLING_SHARE:.1%}, were unfinished. The numbers leave them out."


def _unfinished_aside(variants: Sequence[Measured]) -> Iterator[str]:
    concerned: dict[tuple[str, bool], dict[Measured, None]] = {}
    for measured in variants:
        for name in measured.played:
            purpose, completion = measured.sources[name].purpose, measured.completion_of(name)
            matters = completion.unfinished if name == SKILL else completion.stalls
            if purpose and matters and not measured.stalls:
                concerned.setdefault((purpose, completion.stalls), {})[measured] = None
    for (purpose, stalls), some in concerned.items():
        so = "Its numbers leave them out" + (", so nothing is concluded from those games" if stalls else "")
        yield f"{_names(list(some))}: some of the games that {purpose} were unfinished. {so}."


def _too_alike(comparison: Comparison) -> Iterator[str]:
    metrics = [
        name for name, metric in METRICS.items() if metric.source in (OWN, SAMPLE)
    ]  # more games would not help the others
    if alike := [m for m in comparison.others if any(comparison.is_too_alike(m, metric) for metric in metrics)]:
        yield (
            f"{_names(alike)}: too few games differed from the baseline's, so some or all of the differences have no "
            "interval. A change that seldom applies needs more games."
        )


def _names(variants: Sequence[Measured]) -> str:
    return some_titles(measured.variant for measured in variants)


def design_notes(experiment: Experiment) -> list[str]:
    """Each note once, with the variants that it concerns."""
    concerned: dict[str, list[str]] = {}
    for variant in experiment.variants:
        for note in _notes(experiment, variant):
            concerned.setdefault(note, []).append(variant.name)
    return [f"{some_names(names)}: {note}" for note, names in concerned.items()]


def _notes(experiment: Experiment, variant: Variant) -> Iterator[str]:
    rules, baseline = variant.rules, experiment.variants[0]
    reference = baseline.rules if variant is not baseline and rules.preset == baseline.rules.preset else None
    changes_must_move = rules.must_move != (reference or Rules(rules.preset)).must_move
    if changes_must_move and not experiment.anyone_passes(variant):
        yield f"must_move changes none of these games, because {NOBODY_PASSES}"
