"""What limits a run's findings."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import STALLING_SHARE, Completion, Measured
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import OWN, SAMPLE, SKILL, Experiment
from ludosim.report.names import some_titles
from ludosim.rules.ruleset import Rules
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted, join_words

NOBODY_PASSES = "nobody who plays them ever passes. Seat expert, which passes where that pays."
_MOST_TOLD = 3


def cautions(outcome: Outcome, has_baseline: bool = True) -> list[str]:
    shortfall, comparison = outcome.shortfall(), outcome.comparison
    return [
        *([shortfall] if shortfall else []),
        *_lacking(comparison.variants),
        *_unfinished(comparison.variants),
        *_unfinished_aside(comparison.variants),
        *(_too_alike(comparison) if has_baseline else []),
        *design_notes(outcome.experiment),
    ]


def no_winner(completion: Completion, max_rolls: int, noun: str = "game") -> str:
    """How every study tells of unfinished games."""
    count = f"{completion.unfinished:,} of {counted(completion.games, noun)}"
    return f"{count} had no winner after {counted(max_rolls, 'roll')}"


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
        for name in () if measured.stalls else measured.played:
            purpose, completion = measured.sources[name].purpose, measured.completion_of(name)
            if purpose and (completion.unfinished if name == SKILL else completion.stalls):
                concerned.setdefault((purpose, completion.stalls), {})[measured] = None
    for (purpose, stalls), some in concerned.items():
        so = "Its numbers leave them out" + (", so nothing is concluded from those games" if stalls else "")
        yield f"{_names(list(some))}: some of the games that {purpose} were unfinished. {so}."


def _too_alike(comparison: Comparison) -> Iterator[str]:
    metrics = [name for name, metric in METRICS.items() if metric.source in (OWN, SAMPLE)]  # that more games help
    if alike := [m for m in comparison.others if any(comparison.is_too_alike(m, metric) for metric in metrics)]:
        yield (
            f"{_names(alike)}: too few games differed from the baseline's, so some or all of the differences have no "
            "interval. A change that seldom applies needs more games."
        )


def _names(variants: Sequence[Measured]) -> str:
    return some_titles(measured.variant for measured in variants)


def design_notes(experiment: Experiment) -> list[str]:
    """On changes that can have no effect on anyone who plays."""
    idle = []
    for variant in experiment.variants:
        before = variant.before or Rules(variant.rules.preset)
        if variant.rules.must_move != before.must_move and not experiment.anyone_passes(variant):
            idle.append(variant)
    return [f"{some_titles(idle)}: must_move changes none of these games, because {NOBODY_PASSES}"] if idle else []
