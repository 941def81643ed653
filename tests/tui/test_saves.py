import json
from contextlib import suppress
from pathlib import Path

import pytest

from ludosim.coach.coach import ready_roster
from ludosim.errors import InputError
from ludosim.game.log import read_row
from ludosim.game.notation import read_state
from ludosim.rules.ruleset import Rules
from ludosim.tui.state.save_format import read_save, write_save
from ludosim.tui.state.sitting import unready
from tests.tui.games import played, take_step

# Never write these files again: they stand for the saves on users' disks.
FORMAT_1 = Path(__file__).with_name("saves") / "format-1.json"
FORMAT_2 = FORMAT_1.with_name("format-2.json")


def reopened(sitting):
    return read_save(write_save(sitting).encode())


def altered(**changes):
    return json.dumps(json.loads(FORMAT_1.read_bytes()) | changes).encode()


@pytest.mark.parametrize(
    ("rules", "kinds"),
    [
        ("parchis-traditional:dice=2:pieces=2", "hcc"),
        ("ludo:dice=2:extra_roll_on=first_doubles:entry_tries=3:pieces=2", "hcc"),
        ("parcheesi:pieces=2:arm_length=13:teams=true:finished_partner=helps", "hccc"),
        ("ludo-indian:dice=2:lone_piece=sums:pieces=2:stacks_on=safe:three_sixes=send_back_all", "hc"),
        ("ludo-danish:pieces=1:three_sixes=undo:capture_to_finish=true:rounds=30:places=all", "hcc"),
    ],
)
def test_a_game_reopened_after_every_step_is_the_same_game(rules, kinds):
    straight, interrupted = (played(rules, kinds, 0, handicap={"pity_rolls": 1}) for _ in range(2))
    while not straight.match.state.over:
        interrupted = reopened(interrupted)
        assert interrupted.match.state == straight.match.state
        assert interrupted.match.options == straight.match.options
        for sitting in straight, interrupted:
            take_step(sitting)
            del sitting.log[:-3]
        assert write_save(interrupted) == write_save(straight)


def test_resigned_players_stay_resigned():
    sitting = played("ludo", "hccc", 40)
    sitting.resign(sitting.setup.players[1:3])
    assert reopened(sitting).match.state.playing == [0, 3]


def test_the_first_format_opens_in_a_bonus_within_a_run_of_sixes():
    sitting = read_save(FORMAT_1.read_bytes())
    turn = sitting.match.state.turn
    assert (turn.bonus, turn.sixes, turn.dice, turn.last_moved) == (20, 2, (3,), 4)
    assert sitting.mover.label == "Inés"
    assert [(move.origin, move.target) for move in sitting.moves()] == [(5, 25), (40, 60)]


def test_the_first_format_goes_on_as_it_did_in_the_release_that_wrote_it():
    sitting = read_save(FORMAT_1.read_bytes())
    assert sitting.match.luck == json.loads(FORMAT_1.read_bytes())["luck"]
    while not sitting.match.state.over:
        take_step(sitting)
    assert (sitting.match.state.position, sitting.match.state.rolls) == (((72, 72, 72, 72), (72, 35, 47, 72)), 89)


def test_the_second_format_opens_among_four_dice_with_teams_locks_and_a_handicap():
    sitting = read_save(FORMAT_2.read_bytes())
    state = sitting.match.state
    assert (state.turn.dice, state.turn.doubles, sitting.tray.used) == ((2, 5, 5), 1, (0,))
    assert (state.turn.blockades, state.turn.began_at[0]) == ((10, 10, 0, 0), (10, 10, 20, 30))
    assert (state.captures, state.table.sides, state.table.handicap) == ((0, 2, 0, 0), 2, (("pity_rolls", 3),))
    assert [(move.origin, move.target) for move in sitting.moves()] == [(12, 17), (10, 15), (20, 40), (30, 35)]


def test_a_setting_that_stored_rules_lack_is_neutral_whatever_their_preset_has(store):
    setup = json.loads(FORMAT_1.read_bytes())["setup"]
    setup["rules"]["preset"] = "parcheesi"
    store.preferences_file.parent.mkdir()
    store.preferences_file.write_text(json.dumps({"setup": setup}))
    assert Rules("parcheesi").three_doubles == "send_back"
    for rules in read_save(altered(setup=setup)).setup.rules, store.load_preferences().setup.rules:
        assert (rules.preset, rules.three_doubles) == ("parcheesi", "allowed")


def test_another_behavior_version_opens_if_it_can_be_continued():
    assert read_save(altered(behavior=99)).match.state.turn.bonus == 20


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format": 1, "beh', r"is damaged \(it is not JSON\). Restore a copy, or run `ludosim play`"),
        (b"[" * 100_000, "is damaged"),
        (altered(format=5), "has format 5, and this ludosim reads up to format 4. Continue it with the release"),
        (altered(behavior=99, position=[[0, 0, 0, 0], [0, 0, 0, 0]]), "has behavior version 99"),
        (altered(position=[[0, 0, 0, 0], [0, 0, 0, 0]]), r"is damaged \(state has a roll with no move\)"),
        (altered(position=[[0, 0, 5, 99], [0, 0, 0, 0]]), "is damaged .position puts player 1 on 99"),
        (altered(generator=[1, 2, 3]), "is damaged .its content is missing or wrong"),
        (altered(weights={}), "a computer has no strategy"),
    ],
    ids=["cut", "nested", "newer", "behavior", "stuck", "position", "field", "weights"],
)
def test_a_bad_save_is_refused_with_its_name_and_the_cure(store, content, message):
    store.game_file.parent.mkdir()
    store.game_file.write_bytes(content)
    with pytest.raises(InputError, match=f"game.json: the saved game.*{message}"):
        store.load_game()


def damaged_copies(value):
    """The value with one part wrong, in every place."""
    yield from (None, -1, 7, "x", [])
    if isinstance(value, dict):
        yield from (value | {key: copy} for key in value for copy in damaged_copies(value[key]))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], copy, *value[index + 1 :]] for copy in damaged_copies(item))


def damaged_saves():
    yield from damaged_copies(json.loads(FORMAT_1.read_bytes()))
    second = json.loads(FORMAT_2.read_bytes())
    for key in "state", "dice", "tray", "selected_die":
        yield from (second | {key: copy} for copy in damaged_copies(second[key]))
    for copy in damaged_copies(second["setup"]["handicap"]):
        yield second | {"setup": second["setup"] | {"handicap": copy}}


def test_a_damaged_save_is_refused_or_else_can_be_played():
    opened = []
    for copy in damaged_saves():
        with suppress(ValueError):
            opened.append(read_save(json.dumps(copy).encode()))
    assert opened
    for sitting in opened:
        for _ in range(4):
            take_step(sitting)
        assert reopened(sitting).match.state.position == sitting.match.state.position


def test_the_third_format_opens_with_its_levels_and_a_trail_that_leads_to_its_position(compiled):
    sitting = read_save(FORMAT_1.with_name("format-3.json").read_bytes())
    assert (sitting.mover.label, sitting.roster.own["medium"]) == ("Zoë", {"base": "expert", "mistakes": 0.35})
    assert [(move.origin, move.target) for move in sitting.match.options.moves] == [(56, 57), (56, 52)]
    state = read_state(sitting.match.table, sitting.trail.start)
    for row in sitting.trail.rows:
        *_, last = read_row(state, row)
        state = last.state
    assert (state.position, state.rolls) == (((57, 56), (57, 56), (57, 32)), 97)

    sitting.roster = ready_roster(sitting.roster, unready(sitting.setup, sitting.roster))
    sitting.play(sitting.match.options.moves[1])
    while not sitting.match.state.over:
        take_step(sitting)
    assert sitting.match.state.rolls > 100


def test_a_save_keeps_its_experts_network_and_learns_a_damaged_one_again(compiled):
    sitting = read_save(FORMAT_1.with_name("format-3.json").read_bytes())
    sitting.roster = ready_roster(sitting.roster, unready(sitting.setup, sitting.roster))
    again = reopened(sitting)
    assert not unready(again.setup, again.roster) and again.roster.networks == sitting.roster.networks
    saved = json.loads(write_save(sitting))
    saved["networks"] = {name: text[4:] for name, text in saved["networks"].items()}
    damaged = read_save(json.dumps(saved).encode())
    assert unready(damaged.setup, damaged.roster) and damaged.match.state == sitting.match.state


def test_a_save_whose_bounce_had_no_effect_goes_on_as_it_did_in_the_release_that_wrote_it():
    sitting = read_save(FORMAT_1.with_name("format-2-bounce.json").read_bytes())
    while not sitting.match.state.over:
        take_step(sitting)
    assert (sitting.match.state.position, sitting.match.state.rolls) == (((32, 29, 0, 0), (32, 30, 29, 31)), 104)
    assert reopened(played("ludo-28:overshoot=bounce", "hc", 30)).setup.rules.overshoot == "bounce"


def test_a_game_of_ludo_points_from_before_pieces_restarted_ends_as_it_did():
    """Release 2.0.0 saved it, and played it on to this position."""
    sitting = read_save(FORMAT_1.with_name("points-2.0.0.json").read_bytes())
    while not sitting.match.state.over:
        take_step(sitting)
    assert sitting.setup.rules == Rules("ludo-points", captured_to="yard")
    assert sitting.match.state.position == ((6, 0, 0, 0), (27, 27, 52, 3), (24, 1, 14, 0), (57, 56, 52, 57))


def test_the_fourth_format_plays_on_with_its_own_network():
    sitting = read_save(FORMAT_1.with_name("format-4.json").read_bytes())
    assert (sitting.match.state.position, sitting.match.state.rolls) == (((57, 10), (25, 1), (1, 20)), 20)
    while not sitting.match.state.over:
        take_step(sitting)
    assert (sitting.match.state.position, sitting.match.state.rolls) == (((57, 57), (1, 1), (57, 23)), 27)
