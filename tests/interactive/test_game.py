import copy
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
    assert sorted(ludosim.__all__) == [
        "Batch",
        "Game",
        "InputError",
        "Rules",
        "design",
        "export",
        "load",
        "review",
        "run",
        "tournament",
        "tune",
    ]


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


def about_to_choose():
    game = Game("ludo", position="0,0,10,50/0,0,0,41/0,0,0,0/0,0,0,0", seed=1)
    game.roll(5)
    return game


def test_the_pieces_and_a_moves_features_are_numbers():
    game = about_to_choose()
    assert game.pieces[:2] == ((0, 0, 10, 50), (0, 0, 0, 41))
    assert [(move.features["progress"], move.features["reach_stretch"]) for move in game.legal_moves()] == [
        (10, 0),
        (50, 1),
    ]


def test_copies_share_their_dice_only_by_seed():
    def faces(game):
        return [game.roll() if game.must_roll else game.play(game.suggest("random")) for _ in range(30)]

    game = Game(seed=1)
    assert faces(game.copy(seed=1)) == faces(game.copy(seed=1))
    others = [game.copy(seed=1), game.copy(seed=2), game.copy(), game.copy(), copy.deepcopy(game), game]
    assert len({str(faces(other)) for other in others}) == len(others)


def test_each_copy_breaks_ties_afresh():
    game = about_to_choose()
    assert len({game.copy().suggest("random") for _ in range(20)}) == 2


def test_playouts_give_the_exact_chance_of_a_race():
    """Each needs a 1, and there is no extra roll: the first wins 6 times in 11."""
    game = Game("ludo:pieces=1:extra_roll_on=none", position="56/56", seed=1)
    first, second = game.playouts(20_000), game.playouts(20_000)
    assert first != second and first == pytest.approx((6 / 11, 5 / 11), abs=0.015)
    game.roll(1)
    assert game.playouts(5) == (1, 0)


def test_playouts_of_one_seed_share_their_dice_and_count_no_stalled_game():
    game = about_to_choose()
    assert game.copy(seed=3).playouts(99, ["fast", *["random"] * 3]) == game.copy(seed=3).playouts(
        99, ["fast", *["random"] * 3]
    )
    assert Game("ludo:max_rolls=5").playouts(10) == (0, 0, 0, 0)
