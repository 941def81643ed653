"""Candidates as sets of changes, and those that can be refused without a game."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from ludosim.config.keys import HANDICAP_KEYS
from ludosim.experiment import Variant
from ludosim.rules.doubts import endless, without_effect
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import ImpossibleRules
from ludosim.studies.design.space import Space

Candidate = tuple[int, ...]  # the numbers of its changes, ascending


def one_fewer(candidate: Candidate) -> list[Candidate]:
    return [tuple(other for other in candidate if other != change) for change in candidate]


def is_within(fewer: Candidate, candidate: Candidate) -> bool:
    return len(fewer) < len(candidate) and set(fewer) <= set(candidate)


class Changes:
    """Every change of a space, numbered."""

    def __init__(self, space: Space, anyone_passes: bool = False) -> None:
        self.space, self._anyone_passes = space, anyone_passes
        self.keys = [key for key, values in space.choices.items() for _ in values]
        self._values = [value for values in space.choices.values() for value in values]
        self._idle_already = list(without_effect(space.baseline.rules))

    def __len__(self) -> int:
        return len(self.keys)

    def spelled(self, candidate: Candidate) -> dict[str, Any]:
        return {self.keys[change]: self._values[change] for change in candidate}

    def keys_of(self, candidate: Candidate) -> frozenset[str]:
        return frozenset(self.keys[change] for change in candidate)

    def every_candidate(self) -> list[Candidate]:
        """From the fewest changes. Only for a small space."""
        by_key = [[at for at, own in enumerate(self.keys) if own == key] for key in self.space.choices]
        sizes = range(self.space.most_changes + 1)
        return [candidate for size in sizes for keys in combinations(by_key, size) for candidate in product(*keys)]

    def variant(self, candidate: Candidate) -> Variant | frozenset[str]:
        """If it is impossible, cannot end, or has a change with no effect: the keys whose change might cure that."""
        changes = self.spelled(candidate)
        try:
            variant = self.space.variant(changes)
        except ImpossibleRules as error:
            obstacles = [clash.keys for clash in error.clashes]
        else:
            obstacles = [clash.keys for own in dict.fromkeys(variant.table.own_rules) for clash in endless(own)]
            obstacles += self._idle(variant, changes)
            if not obstacles:
                return variant
        keys = {key for obstacle in obstacles for key in obstacle}
        return frozenset(keys | {f"handicap.{key}" for key in keys})

    def _idle(self, variant: Variant, changes: dict[str, Any]) -> Iterator[tuple[str, ...]]:
        """For each change with no effect, the keys that disable it."""
        rules, table = variant.rules, variant.table
        for clash in without_effect(rules):
            if clash.keys[0] in changes and clash not in self._idle_already:
                yield clash.keys
        if "preset" in changes:
            usual = presets()[rules.preset].settings
            yield from (() for key in changes.keys() & usual.keys() - {"arms", "teams"} if changes[key] == usual[key])
        if "must_move" in changes and not self._anyone_passes:
            yield ()
        if "places" in changes and table.sides == 2:
            yield "players", "arms", "teams"
        if changes.get("pieces_to_win") == rules.pieces and self.space.baseline.rules.pieces_to_win == "all":
            yield ("pieces",)
        for key in changes.keys() & HANDICAP_KEYS:
            own = key.removeprefix("handicap.")
            is_common = (
                len(set(table.pieces_needed)) == 1 if own == "pieces_to_win" else changes[key] == getattr(rules, own)
            )
            if is_common and own not in dict(self.space.baseline.table.handicap):
                yield own, "pieces"
