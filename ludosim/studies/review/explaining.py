"""Which changes of the rules would leave fewer of a log's games with a fault.

The search climbs. It tries every single change on a sample of the games, takes the one under which a fault comes most
rarely, and tries again from there. What it finds is then followed through the whole log, as a review would.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ludosim.engine.cpu import target_cpu
from ludosim.engine.joined_steppers import JoinedSteppers
from ludosim.engine.snapshot import Indexes
from ludosim.errors import InputError
from ludosim.game.state import opening_state
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules, changes_from, with_changes
from ludosim.rules.settings import FACES, KINDS, SETTINGS, START, YARD, alternatives, written
from ludosim.rules.table import Table
from ludosim.studies.review.arranging import Arranged, arrange
from ludosim.studies.review.following import COMPLETE, UNCLEAR, Follower
from ludosim.studies.review.log import NONE, Log

MOST_CHANGES = 3
_MOST_ROUNDS, _SAMPLE, _SCREENED, _FINALISTS, _MOST_TOLD = 7, 64, 8, 10, 3
# These allow the same moves, whatever their values. The log itself says how many dice there are.
_NO_MATTER = ("first_player", "die_weights", "max_rolls", "home_points", "capture_points", "dice")


class Explanation(NamedTuple):
    faults: int  # games that still have one, or cannot be followed
    changes: dict[str, Any]
    preset: str = ""  # in place of the rules, where no changes would do as well

    @property
    def text(self) -> str:
        return self.preset or ":".join(f"{key}={written(value)}" for key, value in self.changes.items())


class _Trial(NamedTuple):
    """The best sorts first."""

    faults_per_step: float
    changes: int
    incomplete: int
    freedom: float  # of two sets of rules that fit as well, the one that allows fewer other moves is the likelier
    order: int
    table: Table
    faulty: Indexes  # with the earliest fault first


def explain(read: Log, arranged: Arranged, is_fixed: bool) -> list[Explanation]:
    """The best first. Each mends at least half of the games with a fault. `read` is the log before it was arranged."""
    if arranged.faulty.is_empty() or arranged.lacks_idle_rolls:
        return []
    log, given, faulty = arranged.log, arranged.given, arranged.faulty["game"].to_numpy()
    table, games = max(arranged.tables.items(), key=lambda item: np.isin(item[1], faulty).sum())
    games = np.union1d(np.intersect1d(games, faulty)[: _SAMPLE * 3 // 4], np.setdiff1d(games, faulty)[: _SAMPLE // 4])
    dice = 2 if 2 * (log.faces[:, 1] > 0).sum() > (log.faces[:, 0] > 0).sum() else 1
    stock = [rules for rules in map(Rules, presets()) if rules.dice == dice and rules != given.rules]

    def checked(rules: Rules, preset: str = "") -> Iterator[Explanation]:
        with suppress(InputError):
            left = int((arrange(read, given.with_rules(rules), is_fixed).games["ending"] >= UNCLEAR).sum())
            if 2 * left <= len(faulty):
                yield Explanation(left, changes_from(given.rules, rules), preset)

    trials = _climb(log, table, games, dice)
    trials = [each for each in trials if each.faults_per_step == trials[0].faults_per_step]
    trials = [each for each in trials if each.changes == trials[0].changes][:_MOST_TOLD]
    found = [explanation for each in trials for explanation in checked(each.table.rules)]
    if all(each.faults for each in found):
        for best in _tried(log, table, stock, games)[:1]:
            found += checked(best.table.rules, best.table.rules.preset)
    return sorted(found, key=lambda each: each.faults)


def _climb(log: Log, table: Table, games: Indexes, dice: int) -> list[_Trial]:
    """Every set of rules with few enough changes that was tried on all these games, the best first."""
    trials = _tried(log, table, [with_changes(table.rules, {"dice": dice})], games)
    best, seen = trials[0], {trials[0].table.rules}
    for _ in range(_MOST_ROUNDS):
        changed = changes_from(table.rules, best.table.rules)
        # One change too many may lead to rules that no longer need an earlier one.
        may_add = len(best.faulty) > 0 and len(changed) <= MOST_CHANGES
        keys = [key for key in (SETTINGS if may_add else changed) if key not in _NO_MATTER]
        others = [each for each in _neighbors(log, best.table.rules, table.rules, keys) if each not in seen]
        if len(best.faulty):
            firsts = log.player[log.bounds[best.faulty]]
            screened = best.faulty[firsts == np.bincount(firsts).argmax()][:_SCREENED]
            others = [each.table.rules for each in _tried(log, table, others, screened)[:_FINALISTS]]
        elif len(changed) < 2:
            break
        seen.update(others)
        trials = sorted(trials + _tried(log, table, others, games), key=lambda each: each[:5])
        if trials[0] is best:
            break
        best = trials[0]
    return [each for each in trials if 0 < each.changes <= MOST_CHANGES]


def _tried(log: Log, table: Table, candidates: Sequence[Rules], games: Indexes) -> list[_Trial]:
    """Follows the games under each of these rules at once. Returns the best first."""
    tables = []
    for rules in candidates:
        with suppress(InputError):
            tables.append(table.with_rules(rules))
    if not tables:
        return []
    width, firsts = target_cpu().lanes, log.player[log.bounds[games]]
    blocks = [  # the games of a block must have the same first mover
        (int(first), games[firsts == first][at : at + width])
        for first in np.unique(firsts)
        for at in range(0, (firsts == first).sum(), width)
    ]
    lanes = JoinedSteppers([opening_state(each, first) for each in tables for first, _ in blocks])
    in_lanes = np.concatenate([np.resize(some, width) for _, some in blocks])
    is_used = np.concatenate([np.arange(width) < len(some) for _, some in blocks])
    follower = Follower(log, tables[0], np.tile(in_lanes, len(tables)), prepared=lanes)
    follower.ending[~np.tile(is_used, len(tables))] = UNCLEAR
    follower.follow()
    parts = follower.ending, follower.step - log.bounds[follower.games], follower.freedom
    endings, reaches, freedoms = (each.reshape(len(tables), -1)[:, is_used] for each in parts)
    trials = []
    for order, (each, ending, reach) in enumerate(zip(tables, endings, reaches, strict=True)):
        faulty = np.flatnonzero(ending >= UNCLEAR)
        faulty = in_lanes[is_used][faulty[np.argsort(reach[faulty], kind="stable")]]
        changes, incomplete = len(changes_from(table.rules, each.rules)), int((ending != COMPLETE).sum())
        freedom = round(freedoms[order].sum(), 6)
        trials.append(_Trial(len(faulty) / (reach.sum() + 1), changes, incomplete, freedom, order, each, faulty))
    return sorted(trials, key=lambda each: each[:5])


def _neighbors(log: Log, rules: Rules, given: Rules, keys: Sequence[str]) -> Iterator[Rules]:
    """The rules with one setting changed: to a usual value, a preset's, the given one, or one that the log suggests."""
    members: dict[str, Sequence[Any]] = {"safe_squares": range(rules.arm_length), "stacks_on": KINDS}
    members["entry_rolls"] = range(1, FACES + 1)
    known, suggested = [given, *map(Rules, presets())], _suggested(log, rules)
    changed = changes_from(Rules(rules.preset), rules)
    for key in keys:
        own = getattr(rules, key)
        toggled = (tuple(sorted({*own} ^ {member})) for member in members.get(key, ()))
        usual = [*alternatives(rules, key), *toggled, *(getattr(each, key) for each in known)]
        for value in dict.fromkeys([*usual, *suggested.get(key, ())]):
            with suppress(InputError):
                if value != own:
                    yield Rules(rules.preset, **changed | {key: value})


def _suggested(log: Log, rules: Rules) -> dict[str, Sequence[Any]]:
    """Values that the log's own numbers point to."""
    has_roll, has_target = log.faces[:, 0] > 0, log.target != NONE
    targets = np.where(has_target, log.target, log.origin + log.faces[:, 0])
    lengths = np.where(has_target, log.target - log.origin, log.using)
    last = int(log.target.max() if has_target.any() else log.origin.max() + 1)
    stretch = last - (rules.arms * rules.arm_length - rules.skipped) - (rules.finish == "center")
    spare = stretch - rules.home_stretch
    bonuses = np.argsort(-np.bincount(lengths[~has_roll & (lengths > FACES)], minlength=2))[:3].tolist()
    entries = np.unique(log.faces[has_roll & (log.origin == YARD) & (~has_target | (targets == START)), 0])
    return {
        "home_stretch": [stretch] if log.origin.max() > 0 else range(1, 9),
        "arm_length": [rules.arm_length + spare // rules.arms + more for more in (-1, 0, 1)],
        "skipped": [rules.skipped - spare],
        "capture_bonus": bonuses,
        "home_bonus": bonuses,
        "entry_rolls": [tuple(entries.tolist())],
        "entry_tries": [2, 4],
        "pieces_out": range(rules.pieces + 1),
        "six_counts": np.unique(lengths[(log.faces[:, 0] == FACES) & (lengths > FACES)])[:3].tolist(),
    }
