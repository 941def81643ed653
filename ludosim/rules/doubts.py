"""Rules that can be played, but may not be what was meant: settings with no effect, and games that cannot end."""

from collections.abc import Iterator
from itertools import product

from ludosim.rules.presets import presets
from ludosim.rules.rolls import earns_a_roll
from ludosim.rules.settings import KINDS, SIX, Settings, alternatives, blockade_kinds, pieces_needed, written
from ludosim.rules.validation import Clash, as_typed


def without_effect(rules: Settings) -> Iterator[Clash]:
    """Rules that are on but can never apply. Each names the rule and then what disables it."""
    extra = rules.extra_roll_on
    lone_piece = "pieces" if rules.pieces == 1 else None
    no_stacks = lone_piece or ("square_holds" if rules.square_holds == "one_per_color" else None)
    stacking = set(rules.stacks_on) - (set() if rules.safe_squares else {"safe"})
    no_pairs = no_stacks or (None if stacking else "stacks_on")
    no_blockades = no_pairs or ("blockades" if rules.blockades == "none" else None)
    no_walls_in_stretch = "blockades_on" if rules.blockades_on == "other_squares" else None
    no_stacks_in_stretch = None if "stretch" in stacking else "stacks_on"
    minds_own_walls = rules.blockades == "everyone" or rules.must_open_blockade or not rules.blockades_travel
    walls_spare_own = None if minds_own_walls else "blockades"  # no opponent comes into a stretch
    no_stack_is_a_wall = (
        "stacks_on" if rules.stacks_on != KINDS and stacking.isdisjoint(blockade_kinds(rules)) else None
    )
    pairs_out_of_reach = "blockades" if rules.blockades != "none" and rules.blockades_on == "anywhere" else None
    pairs_fill_square = "square_holds" if rules.square_holds == "two" else None
    no_captures = None if _can_capture(rules) else "safe_squares"
    no_open_pairs = (
        no_pairs or pairs_out_of_reach or pairs_fill_square or (None if "plain" in stacking else "stacks_on")
    )
    no_safe_pairs = no_open_pairs or (None if rules.pairs_safe else "pairs_safe")
    open_start = "safe_squares" if 0 not in rules.safe_squares and not rules.pairs_safe else None
    no_protection = None if rules.safe_squares or rules.own_start_safe or rules.pairs_safe else "safe_squares"
    first_home_wins = (lone_piece or "pieces_to_win") if pieces_needed(rules) == 1 else None
    one_die = "dice" if rules.dice == 1 else None
    one_move_a_roll = None if rules.capture_bonus or rules.home_bonus else one_die
    repeats = {"six", "one", "capture", "home", "jump"} | ({"doubles"} if rules.dice == 2 else set())
    no_third_roll = "extra_roll_on" if not repeats.intersection(extra) and rules.entry_tries < 3 else None
    no_points = "rounds" if not rules.rounds and rules.places in (1, "all") else None

    for key, value, is_on, obstacle in (
        ("extra_roll_on", "doubles", "doubles" in extra, one_die),
        ("extra_roll_on", "first_doubles", "first_doubles" in extra, one_die),
        ("extra_roll_on", "first_doubles", {"first_doubles", "doubles"} <= {*extra} and not one_die, "extra_roll_on"),
        ("extra_roll_on", "capture", "capture" in extra, no_captures),
        ("extra_roll_on", "home", "home" in extra, first_home_wins),
        ("extra_roll_on", "jump", "jump" in extra, None if rules.jumps else "jumps"),
        ("three_sixes", None, rules.three_sixes != "allowed", no_third_roll),
        ("must_open_blockade", None, rules.must_open_blockade, no_blockades),
        ("must_enter", None, rules.must_enter and rules.must_move, lone_piece),
        ("must_clear_start", None, rules.must_clear_start, lone_piece),
        ("must_capture", None, rules.must_capture, no_captures),
        ("blockades", None, rules.blockades != "none", no_pairs or no_stack_is_a_wall),
        ("pairs_safe", None, rules.pairs_safe, no_open_pairs or no_captures),
        ("entry_evicts", None, rules.entry_evicts, None if rules.square_holds == "two" else "square_holds"),
        ("capture_bonus", None, rules.capture_bonus > 0, no_captures),
        ("home_bonus", None, rules.home_bonus > 0, first_home_wins),
        ("jump_in_stretch", None, not rules.jump_in_stretch, lone_piece),
        ("own_start_safe", None, rules.own_start_safe, "safe_squares" if 0 in rules.safe_squares else None),
        ("entry_captures", None, rules.entry_captures, open_start),
        ("protected_landing", None, rules.protected_landing != "shares", no_protection),
        ("overtaking", None, rules.overtaking == "other_colors", lone_piece),
        ("locked_piece", None, rules.locked_piece == "waits", None if rules.capture_to_finish else "capture_to_finish"),
        ("entry_by_sum", None, rules.entry_by_sum, one_die or ("entry_rolls" if rules.entry_rolls == (1,) else None)),
        ("doubles_play_bottoms", None, rules.doubles_play_bottoms, one_die),
        ("three_doubles", None, rules.three_doubles != "allowed", one_die or no_third_roll),
        ("blockades_travel", None, not rules.blockades_travel, no_blockades or one_move_a_roll),
        ("blockades_on", None, rules.blockades_on != "anywhere", no_blockades),
        ("stacks_on", None, rules.stacks_on != KINDS, no_stacks),
        (
            "blockades_in_stretch",
            None,
            not rules.blockades_in_stretch,
            no_blockades or no_walls_in_stretch or no_stacks_in_stretch or walls_spare_own,
        ),
        ("pair_landing", None, rules.pair_landing != "as_protected", no_safe_pairs),
        (
            "pair_landing",
            None,
            rules.pair_landing == rules.protected_landing and not no_safe_pairs,
            "protected_landing",
        ),
        ("lone_piece", None, rules.lone_piece == "sums", one_die),
        ("finished_partner", None, rules.finished_partner == "helps", None if rules.teams else "teams"),
        ("home_points", None, rules.home_points > 0, no_points),
        ("capture_points", None, rules.capture_points > 0, no_points or no_captures),
    ):
        if is_on and obstacle:
            rule = f"{key}: {value}" if value else as_typed(rules, key)
            yield Clash((key, obstacle), f"{rule} has no effect with {as_typed(rules, obstacle)}.")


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
    if all(earns_a_roll(rules, roll, is_first=False) for roll in rolls) and not is_cut_short:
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
