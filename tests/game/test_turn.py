"""The rulings about a turn, which no single position can show."""

import pytest

from ludosim import Game, InputError, Rules


def play(game, dice, *origins):
    """Rolls, and moves the pieces that stand on these places."""
    game.roll(dice)
    for origin in origins:
        game.play(next(move for move in game.legal_moves() if move.origin == origin))


def test_a_six_earns_no_extra_roll_in_ludo():
    game = Game("ludo", position="0,0,0,0/0,0,0,0")
    play(game, 6, 0)
    assert game.player == 2


def test_a_six_earns_another_roll_even_with_no_move():
    game = Game("parchis", position="0,0,0,0/0,0,0,0")
    play(game, 6)
    assert (game.player, game.must_roll) == (1, True)


def test_the_second_die_is_judged_after_the_first():
    game = Game("ludo:dice=2", position="0,0,0,0/0,0,0,0")
    play(game, (3, 6), 0, 1)
    assert game.position == "0,0,0,4/0,0,0,0"


@pytest.mark.parametrize("earner, next_player", [("first_doubles", 2), ("doubles", 1)])
def test_first_doubles_count_once_in_a_turn(earner, next_player):
    game = Game(Rules(dice=2, extra_roll_on=earner), position="0,0,0,0/0,0,0,0")
    play(game, (2, 2))
    assert game.player == 1
    play(game, (3, 3))
    assert game.player == next_player


@pytest.mark.parametrize(
    "rule, start, after",
    [("forfeit", 10, "0,0,0,22"), ("send_back", 10, "0,0,0,0"), ("send_back", 53, "0,0,0,65")],
)
def test_the_third_six_is_not_played(rule, start, after):
    game = Game(Rules("parchis", three_sixes=rule), position=f"0,0,0,{start}/0,0,0,0")
    play(game, 6, start)
    play(game, 6, start + 6)
    play(game, 6)
    assert (game.position, game.player) == (f"{after}/0,0,0,0", 2)


def test_bonuses_chain():
    game = Game("parchis", position="0,0,3,30/0,0,2,22")
    play(game, 6, 30)
    assert game.bonus == 20
    game.play(game.legal_moves()[1])
    assert (game.position, game.bonus) == ("0,0,3,56/0,0,0,0", 20)


def test_a_bonus_with_no_move_lapses():
    game = Game("parchis", position="0,0,0,70/0,0,0,0")
    play(game, 2, 70)
    assert (game.bonus, game.player) == (0, 2)


def test_a_win_ends_the_game_before_any_bonus_or_extra_roll():
    game = Game("parchis", position="65,72,72,72/0,0,0,0")
    play(game, 6, 65)
    assert (game.over, game.winner, game.bonus, game.must_roll) == (True, 1, 0, False)


@pytest.mark.parametrize("group, tries", [("0,0,0,0", 3), ("0,0,43,44", 3), ("0,0,42,44", 1)])
def test_only_a_waiting_player_gets_more_tries(group, tries):
    game = Game("ludo-german:entry_tries=3", position=f"{group}/0,0,0,0")
    while game.player == 1:
        play(game, 5)
    assert game.rolls == tries


def test_a_pass_keeps_an_extra_roll():
    game = Game("ludo:extra_roll_on=six", position="0,0,0,0/0,0,0,0")
    game.roll(6)
    game.pass_turn()
    assert (game.player, game.position) == (1, "0,0,0,0/0,0,0,0")


def test_a_duty_rules_out_a_pass():
    game = Game("ludo:must_enter=true", position="0,0,0,0/0,0,0,0")
    game.roll(6)
    with pytest.raises(InputError, match="not allowed"):
        game.pass_turn()


def test_the_last_roll_is_played_in_full():
    game = Game("ludo:dice=2:max_rolls=1", position="0,0,0,0/0,0,0,0")
    play(game, (6, 2), 0, 1)
    assert (game.over, game.winner, game.position) == (True, None, "0,0,0,3/0,0,0,0")


def test_undo_restores_the_whole_turn_with_its_victims():
    game = Game("ludo-british:three_sixes=undo", position="0,0,0,21/0,0,0,1")
    play(game, 6, 21)
    assert game.position == "0,0,0,27/0,0,0,0"
    play(game, 6, 0)
    play(game, 6)
    assert (game.position, game.player) == ("0,0,0,21/0,0,0,1", 2)


def test_doubles_play_their_bottoms_only_with_an_empty_yard():
    for group, dice in ("1,2,3,4", (1, 1, 6, 6)), ("0,2,3,4", (1, 1)):
        game = Game("parcheesi", position=f"{group}/0,0,0,0")
        game.roll((1, 1))
        assert game.dice == dice


def test_third_doubles_send_the_leader_back_even_from_the_stretch():
    game = Game("ludo:dice=2:pieces=2:extra_roll_on=doubles:three_doubles=send_back", position="1,53/0,0")
    play(game, (1, 1), 1, 2)
    play(game, (2, 2), 3, 5)
    play(game, (1, 1))
    assert (game.position, game.player) == ("0,7/0,0", 2)


def test_a_roll_after_the_dry_ones_is_an_entry():
    game = Game("ludo:pity_rolls=2", position="0,0,0,0/0,0,0,9")
    for _ in range(2):
        play(game, 1)
        play(game, 1, *game.pieces[1][3:])
    assert game.roll(1) == (6,)


def test_a_finished_player_is_skipped_unless_they_help_their_partner():
    for rule, next_player in ("skips", 2), ("helps", 3):
        game = Game(f"ludo:pieces=1:teams=true:finished_partner={rule}", position="57/5/9/7", player=4)
        play(game, 1, 7)
        assert (game.player, game.over) == (next_player, False)


def test_places_go_to_the_finishers_and_then_by_points():
    game = Game("ludo:pieces=1:places=2", position="56/56/3/30")
    play(game, 1, 56)
    assert game.places is None
    play(game, 1, 56)
    assert (game.places, game.winner) == ((1, 2, 4, 3), 1)


def test_the_last_round_ends_the_game_on_points():
    game = Game("ludo:pieces=2:rounds=1:capture_points=50", position="0,25/1,40")
    play(game, 2, 25)
    play(game, 1, 40)
    assert (game.points, game.winner) == ((26 + 50, 40), 1)
