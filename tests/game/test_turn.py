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
