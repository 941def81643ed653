"""What makes a list of variants a tournament."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from ludosim.experiment.model import Variant
from ludosim.spelling import quote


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
