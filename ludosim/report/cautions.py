"""What limits a run's findings."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.measures import Measured
from ludosim.analysis.unfinished import STALLING_SHARE, Completion
from ludosim.experiment.model import SKILL
from ludosim.experiment.notes import design_notes, some_names
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted, join_words

_MOST_TOLD = 8


def cautions(outcome: Outcome) -> list[str]:
    shortfall = outcome.shortfall()
    unfinished = _unfinished(outcome.comparison.variants)
    return [
        *([shortfall] if shortfall else []),
        *_lacking(outcome.comparison.variants),
        *unfinished,
        *design_notes(outcome.experiment),
    ]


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
            f"{_names([measured])}: {measured['unfinished'].value:,} of {counted(measured['games'].n, 'game')} had no "
            f"winner after {counted(measured.variant.rules.max_rolls, 'roll')}. Its numbers cover the finished games "
            "only, so nothing is concluded about its length or fairness."
        )
    if rest := stalling[_MOST_TOLD:]:
        yield f"The same holds for {_names(rest)}."
    sound = [measured for measured in variants if not measured.stalls]
    if few := [measured for measured in sound if measured["unfinished"].value]:
        yield f"{_names(few)}: a few games, at most {STALLING_SHARE:.1%}, were unfinished. The numbers leave them out."
    if skill := [m for m in sound if SKILL in m.played and Completion.of(m.played[SKILL].tally).unfinished]:
        yield f"{_names(skill)}: some of the games that measure skill were unfinished. Its numbers leave them out."


def _names(variants: Sequence[Measured]) -> str:
    return some_names([measured.variant.name for measured in variants])
