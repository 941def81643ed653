import pickle

import pytest

import ludosim
from ludosim import Game, InputError


def finish(game, strategy="random"):
    faces = []
    while not game.over:
        if game.must_roll:
            faces.append(game.roll())
        else:
            game.play(game.suggest(strategy))
    return faces


def test_only_the_promised_names_are_public():
    assert sorted(ludosim.__all__) == ["Game", "InputError", "Rules", "design", "load", "run"]


def test_a_game_of_suggested_moves_is_game_0_of_a_run():
    game = Game("parchis", players=3, seed=9)
    finish(game, "mixed")
    results = ludosim.run(
        {"rules": "parchis", "players": 3, "strategy": "mixed", "seed": 9, "games": 1, "keep_games": True}
    )
    assert results.games().select("winner", "rolls").collect().row(0) == (game.winner, game.rolls)


def test_a_copy_has_fresh_dice_and_leaves_the_original_alone():
    game, untouched = Game(seed=1, players=2), Game(seed=1, players=2)
    futures = [finish(game.copy()), finish(game.copy()), finish(game)]
    assert len({tuple(faces[:30]) for faces in futures}) == 3
    assert futures[-1] == finish(untouched)


def test_a_copy_keeps_the_dice_in_hand():
    game = Game("ludo:dice=2", position="0,0,0,9/0,0,0,0")
    game.roll((6, 2))
    twin = game.copy()
    twin.play(game.legal_moves()[0])
    assert (twin.dice, game.dice) == ((6,), (6, 2))


def test_a_game_can_be_sent_to_another_process():
    game = Game("parchis", seed=3)
    assert finish(pickle.loads(pickle.dumps(game))) == finish(game)


def test_weights_can_be_suggested_with_and_may_pass():
    game = Game(position="0,0,10,28/0,0,0,4")
    game.roll(2)
    assert game.suggest({"capture": 1}).origin == 28
    assert game.suggest({"pass": 2, "capture": 1}) is None


@pytest.mark.parametrize(
    "misuse, message",
    [
        (lambda: Game("parchiss"), "Did you mean parchis"),
        (lambda: Game(players=5), "more than arms"),
        (lambda: Game(players=3, position="0,0,0,0/0,0,0,0"), "2 groups for 3 players"),
        (lambda: Game(seed=-1), "seed must be from 0"),
        (lambda: Game().roll(7), "from 1 to 6"),
        (lambda: Game("ludo:dice=2").roll(6), "both faces"),
        (lambda: Game().play("0 to 1"), "not legal now"),
        (lambda: Game().suggest(), "roll"),
        (lambda: Game().suggest("mixd"), "Did you mean mixed"),
        (lambda: Game().suggest({"captur": 1}), "captur is not a feature"),
    ],
)
def test_misuse_is_explained(misuse, message):
    with pytest.raises(InputError, match=message):
        misuse()
