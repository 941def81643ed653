"""What `tuned` learned, in words."""

from collections.abc import Mapping, Sequence

from ludosim.analysis.measures import Measured
from ludosim.coach.search import feature_units
from ludosim.players.roster import TUNED
from ludosim.report.findings import MOST_TOLD_ONE_BY_ONE
from ludosim.report.names import quoted, sentence, some
from ludosim.report.report import Finding, Section
from ludosim.rules.table import Table
from ludosim.spelling import join_words

# Each aim's worth is what these features add to a typical move that serves it, made halfway round the board.
_AIMS: dict[str, dict[str, float]] = {
    "capturing": {"capture": 1, "victim_progress": 1},
    "running": {"progress": 1},
    "keeping its pieces together": {"progress": -1},
    "entering": {"enter": 1},
    "safety": {
        **dict.fromkeys(["threats_left", "danger_left", "reach_safe"], 0.5),
        **dict.fromkeys(["threats_entered", "danger_entered", "leave_safe"], -0.5),
    },
}
_PACES = "running", "keeping its pieces together"
_FAR = 3  # times


def learned(variants: Sequence[Measured], named: bool) -> Section:
    concerned: dict[str, list[str]] = {}
    for measured in variants:
        if measured.experiment.has_tuned(measured.variant):
            table = measured.variant.table
            weights = measured.experiment.roster.written(TUNED, table) or {}
            has_no_choice = measured["choice_share"].value == 0
            told = "has no choices to make" if has_no_choice else priorities(weights, table)
            concerned.setdefault(told, []).append(quoted(measured.variant))
    if len(concerned) == 1 and (not named or len(next(iter(concerned.values()))) == len(variants)):
        texts = [f"it {told}" for told in concerned]
    else:
        texts = [f"in {some(names)}, it {told}" for told, names in concerned.items()]
    findings = [Finding(sentence(text), None, (TUNED,)) for text in texts[:MOST_TOLD_ONE_BY_ONE]]
    return Section(f"What “{TUNED}” learned", findings)


def priorities(weights: Mapping[str, float], table: Table) -> str:
    """Such as "values running far above safety"."""
    units, rules = feature_units(table), table.rules
    worths = {
        aim: sum(share * weights.get(name, 0) * units.get(name, 0) for name, share in features.items())
        for aim, features in _AIMS.items()
    }
    del worths[min(reversed(_PACES), key=worths.__getitem__)]
    if rules.pieces_out == rules.pieces:
        del worths["entering"]
    ranked = sorted(worths, key=lambda aim: -worths[aim])
    high = [aim for aim in ranked if worths[aim] * _FAR > worths[ranked[0]]] or ranked[:1]
    if len(high) == len(ranked):
        return f"values {ranked[0]} most, and then {join_words(ranked[1:])}"
    is_far = worths[high[-1]] >= _FAR * worths[ranked[len(high)]] / 2
    return f"values {join_words(high)} {'far ' * is_far}above {join_words(ranked[len(high) :])}"
