"""What a strategy can see in a move. Both engines work these out, in this order."""

from collections.abc import Callable
from typing import NamedTuple

from ludosim.rules.settings import LONGEST_STRETCH, LONGEST_TRACK, MOST_CAPTURE_POINTS, MOST_HOME_POINTS, Settings

MOST_THREATS = 3
PASS = "pass"
DISTINCT = "distinct"
_LONGEST_WAY = LONGEST_TRACK + LONGEST_STRETCH + 1


class Feature(NamedTuple):
    most: int  # the least is 0
    meaning: str
    shows: Callable[[Settings], object] = lambda rules: True  # false under rules in which it is always 0


def _has_safety(rules: Settings) -> bool:
    return bool(rules.safe_squares) or rules.own_start_safe


def _has_pairs(rules: Settings) -> bool:
    return rules.square_holds == "two" or (
        rules.square_holds == "any" and (rules.blockades != "none" or rules.pairs_safe)
    )


def _sends_back(rules: Settings) -> bool:
    return rules.protected_landing == "sent_back"


def _sets_back(rules: Settings) -> bool:
    goes_round = rules.capture_to_finish and rules.locked_piece == "goes_round"
    return _sends_back(rules) or goes_round or any(far < near for near, far in rules.jumps.items())


# Those of release 1.0.0, whose bounds are part of how every strategy is scaled.
FIRST_FEATURES = {
    "capture": Feature(1, "The move captures."),
    "victim_progress": Feature(LONGEST_TRACK, "The progress of the most advanced piece that it captures."),
    "progress": Feature(LONGEST_TRACK + LONGEST_STRETCH, "The piece's progress before it moves."),
    "enter": Feature(1, "The piece leaves the yard."),
    "home": Feature(1, "The piece comes home."),
    "reach_stretch": Feature(1, "The piece leaves the track for its stretch or the center."),
    "in_stretch": Feature(1, "The piece is in its stretch before it moves."),
    "reach_safe": Feature(1, "The piece lands on a safe square.", _has_safety),
    "leave_safe": Feature(1, "The piece leaves a safe square.", _has_safety),
    "make_blockade": Feature(1, "The piece joins one of its color, where pairs block or are safe.", _has_pairs),
    "break_blockade": Feature(1, "The piece leaves one of its color, where pairs block or are safe.", _has_pairs),
    "larger_die": Feature(1, "The move uses the larger of two unplayed dice.", lambda rules: rules.dice == 2),
    "threats_left": Feature(MOST_THREATS, "Opposing pieces that could hit the square that it leaves, up to 3."),
    "threats_entered": Feature(MOST_THREATS, "Opposing pieces that could hit the square that it lands on, up to 3."),
    "danger_left": Feature(MOST_THREATS * LONGEST_TRACK, "threats_left times the progress that would be lost."),
    "danger_entered": Feature(MOST_THREATS * LONGEST_TRACK, "threats_entered times the progress that would be lost."),
    "chase": Feature(1, "The piece lands at most a roll behind an opposing piece that it could capture."),
    "leave_chase": Feature(1, "The piece was at most a roll behind an opposing piece that it could capture."),
}
FEATURES = FIRST_FEATURES | {
    "sent_back": Feature(1, "The piece lands on a protected one, and ends in its yard.", _sends_back),
    "setback": Feature(LONGEST_TRACK, "The progress lost by being sent back, jumping back or going round.", _sets_back),
    "gain": Feature(_LONGEST_WAY, "The progress that the piece gains."),
    "jump": Feature(_LONGEST_WAY, "The part of that which comes from a jump.", lambda rules: rules.jumps),
    "unlock": Feature(1, "The move captures, and so unlocks the stretch.", lambda rules: rules.capture_to_finish),
    "hunt": Feature(1, "As chase, while the player is locked.", lambda rules: rules.capture_to_finish),
    "points": Feature(
        _LONGEST_WAY + MOST_HOME_POINTS + MOST_CAPTURE_POINTS,
        "Under rounds: gain, plus the points for coming home and for a capture.",
        lambda rules: rules.rounds,
    ),
}
WEIGHABLE = FEATURES | {
    PASS: Feature(1, "Ending the turn, where the rules allow it. Without a weight, it never does."),
    DISTINCT: Feature(1, "No feature: with any weight but 0, equal moves count once when a tie is broken."),
}
