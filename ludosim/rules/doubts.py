"""Rules that can be played, but may not be what was meant: settings with no effect, and games that cannot end."""

from collections.abc import Iterator
from itertools import product

from ludosim.rules.presets import presets
from ludosim.rules.rolls import earns_a_roll
from ludosim.rules.settings import (
    KINDS,
    SIX,
    Settings,
    alternatives,
    blockade_kinds,
    declared,
    not_neutral,
    pieces_needed,
    written,
)
from ludosim.rules.validation import Clash, as_typed


class Obstacles:
    """What can disable a rule. Each is the key of the setting at fault, or None where these rules have no such lack."""

    def __init__(self, rules: Settings) -> None:
        self.rules, earners = rules, set(rules.extra_roll_on)
        self.one_die = self.unless(dice=2)
        self.one_piece = "pieces" if rules.pieces == 1 else None
        self.one_move_a_roll = None if rules.capture_bonus or rules.home_bonus else self.one_die
        self.only_a_one_enters = "entry_rolls" if rules.entry_rolls == (1,) else None
        self.no_face_earns_a_roll = "extra_roll_on" if earners <= {"capture", "home", "jump"} else None
        repeats = earners - {"first_doubles"} - ({"doubles"} if self.one_die else set())
        self.no_third_roll = "extra_roll_on" if not repeats and rules.entry_tries < 3 else None
        self.first_home_wins = (self.one_piece or "pieces_to_win") if pieces_needed(rules) == 1 else None
        self.no_points = "rounds" if not rules.rounds and rules.places in (1, "all") else None

        stacking = set(rules.stacks_on) - (set() if rules.safe_squares else {"safe"})
        self.no_stacks = self.one_piece or ("square_holds" if rules.square_holds == "one_per_color" else None)
        self.no_pairs = self.no_stacks or (None if stacking else "stacks_on")
        self.no_blockades = self.no_pairs or ("blockades" if rules.blockades == "none" else None)
        walls_never_stand = rules.stacks_on != KINDS and stacking.isdisjoint(blockade_kinds(rules))
        self.no_stack_is_a_wall = "stacks_on" if walls_never_stand else None
        must_part = rules.must_open_blockade or rules.doubles_open_blockade or not rules.blockades_travel
        self.no_walls_in_stretch = (
            ("blockades_on" if rules.blockades_on == "other_squares" else None)
            or (None if "stretch" in stacking else "stacks_on")
            or (None if must_part else self.unless(blockades="everyone"))  # no opponent comes into a stretch
        )

        self.no_captures = None if _can_capture(rules) else "safe_squares"
        self.safe_start = "safe_squares" if 0 in rules.safe_squares else None
        self.open_start = None if self.safe_start or rules.pairs_safe else "safe_squares"
        self.no_protection = None if rules.safe_squares or rules.own_start_safe or rules.pairs_safe else "safe_squares"
        self.no_open_pairs = (
            self.no_pairs
            or ("blockades" if rules.blockades != "none" and rules.blockades_on == "anywhere" else None)
            or ("square_holds" if rules.square_holds == "two" else None)
            or (None if "plain" in stacking else "stacks_on")
        )
        self.no_safe_pairs = self.no_open_pairs or self.unless(pairs_safe=True)
        self.pairs_are_as_protected = "protected_landing" if rules.pair_landing == rules.protected_landing else None

    def unless(self, **needed: object) -> str | None:
        return next((key for key, value in needed.items() if getattr(self.rules, key) != value), None)


def without_effect(rules: Settings) -> Iterator[Clash]:
    """Rules that are on but can never apply. Each names the rule and then what disables it."""
    by = Obstacles(rules)
    of_earners = {
        "doubles": by.one_die,
        "first_doubles": by.one_die or ("extra_roll_on" if "doubles" in rules.extra_roll_on else None),
        "capture": by.no_captures,
        "home": by.first_home_wins,
        "jump": None if rules.jumps else "jumps",
    }
    found = [("extra_roll_on", earner, of_earners.get(earner)) for earner in rules.extra_roll_on]
    found += [(key, value, declared(key).idle(by)) for key, value in not_neutral(rules).items()]
    for key, value, obstacle in found:
        if obstacle:
            yield Clash((key, obstacle), f"{key}: {written(value)} has no effect with {as_typed(rules, obstacle)}.")


def cure_for(rules: Settings, clash: Clash) -> str:
    """For one of `without_effect`: the usual value of the obstacle that gives the rule its effect."""
    key, obstacle = clash.keys
    for value in alternatives(rules, obstacle) if obstacle != key else ():
        if key not in (each.keys[0] for each in without_effect(rules.model_copy(update={obstacle: value}))):
            return f"Write `{obstacle}: {written(value)}` too, or remove it."
    return "Remove it." if obstacle == key else f"Change {obstacle} too, or remove it."


def counted_from_one(rules: Settings) -> str | None:
    """A doubt about safe squares that are a preset's own, each one further on."""
    meant = [square - 1 for square in rules.safe_squares]
    for name, (_, known) in presets().items():
        if meant and (known["safe_squares"], known["arm_length"]) == (meant, rules.arm_length):
            return (
                f"{as_typed(rules, 'safe_squares')} are each one square past those of {name}. The start square is 0 "
                f"here, so if you counted it as 1, write `safe_squares: {written(meant)}`."
            )
    return None


def endless(rules: Settings) -> Iterator[Clash]:
    """Why games will run on until `max_rolls`. Each names the setting to mend first."""
    faces = [face for face, weight in enumerate(rules.die_weights, 1) if weight]
    rolls = list(product(faces, repeat=rules.dice))
    loaded = f"with {as_typed(rules, 'die_weights')}"
    usable = {*faces, *(sum(roll) for roll in rolls if rules.entry_by_sum)}
    if usable.isdisjoint(rules.entry_rolls) and not rules.pity_rolls:
        yield Clash(
            ("die_weights", "entry_rolls"),
            f"no piece can enter {loaded} and {as_typed(rules, 'entry_rolls')}. Give one of those faces a weight.",
        )
    is_cut_short = (SIX in faces and rules.three_sixes != "allowed") or (
        rules.dice == 2 and rules.three_doubles != "allowed"
    )
    if all(earns_a_roll(rules, roll, is_first=False) for roll in rolls) and not (
        is_cut_short or rules.extra_roll_needs_move
    ):
        yield Clash(
            ("die_weights", "extra_roll_on"),
            f"no turn can end {loaded} and {as_typed(rules, 'extra_roll_on')}. Give another face a weight.",
        )
    if rules.capture_to_finish and not _can_capture(rules) and not rules.rounds:
        yield Clash(
            ("capture_to_finish", "safe_squares"),
            "nobody can finish with capture_to_finish: true, because every square is safe. Remove some safe_squares.",
        )


def _can_capture(rules: Settings) -> bool:
    evicts = rules.entry_evicts and rules.square_holds == "two"
    return len(rules.safe_squares) < rules.arm_length or evicts or rules.entry_captures
