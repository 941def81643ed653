"""What a strategy can see in a move. Both engines work these out, in this order."""

from typing import NamedTuple

from ludosim.rules.settings import LONGEST_STRETCH, LONGEST_TRACK

MOST_THREATS = 3
PASS = "pass"


class Feature(NamedTuple):
    most: int  # the least is 0
    meaning: str


FEATURES = {
    "capture": Feature(1, "The move captures."),
    "victim_progress": Feature(LONGEST_TRACK, "The progress of the most advanced piece that it captures."),
    "progress": Feature(LONGEST_TRACK + LONGEST_STRETCH, "The piece's progress before it moves."),
    "enter": Feature(1, "The piece leaves the yard."),
    "home": Feature(1, "The piece comes home."),
    "reach_stretch": Feature(1, "The piece leaves the track for its stretch or the center."),
    "in_stretch": Feature(1, "The piece is in its stretch before it moves."),
    "reach_safe": Feature(1, "The piece lands on a safe square."),
    "leave_safe": Feature(1, "The piece leaves a safe square."),
    "make_blockade": Feature(1, "The piece joins one of its color, where pairs block or are safe."),
    "break_blockade": Feature(1, "The piece leaves one of its color, where pairs block or are safe."),
    "larger_die": Feature(1, "The move uses the larger of two unplayed dice."),
    "threats_left": Feature(MOST_THREATS, "Opposing pieces that could hit the square that it leaves, up to 3."),
    "threats_entered": Feature(MOST_THREATS, "Opposing pieces that could hit the square that it lands on, up to 3."),
    "danger_left": Feature(MOST_THREATS * LONGEST_TRACK, "threats_left times the progress that would be lost."),
    "danger_entered": Feature(MOST_THREATS * LONGEST_TRACK, "threats_entered times the progress that would be lost."),
    "chase": Feature(1, "The piece lands at most a roll behind an opposing piece that it could capture."),
    "leave_chase": Feature(1, "The piece was at most a roll behind an opposing piece that it could capture."),
}
WEIGHABLE = FEATURES | {PASS: Feature(1, "Ending the turn, where the rules allow it. Without a weight, it never does.")}
