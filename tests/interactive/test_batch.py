import numpy as np
import pytest

from ludosim import Batch, Game, InputError
from tests.engine.test_bots import fussy, preference, readable_game, with_bots
from tests.tables import job_for

FRIENDS = [None, "mixed", None, "fast"]


def results_of(batch, games):
    """Each game's rewards, and whether it was truncated, by its number."""
    decisions, found = batch.reset(), {}
    while not set(games) <= set(found):
        numbers = decisions.game
        decisions, rewards, done = batch.step(fussy(decisions))
        assert not rewards[~done].any() and decisions.legal.any(axis=1).all()
        assert np.array_equal(decisions.game != numbers, done)
        found |= {numbers[row]: (rewards[row].tolist(), batch.truncated[row]) for row in np.flatnonzero(done)}
    return [found[number] for number in games]


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        ("ludo-28", 1),
        ("ludo-28:teams=true", 3),
        ("ludo-28:places=all", 70),
        ("ludo-points", 5),
        ("ludo:max_rolls=99", 2),
    ],
)
def test_game_n_is_the_same_at_any_size(rules, size):
    job, expected = with_bots(job_for(rules, ["random", "mixed", "random", "fast"], seed=5), [0, 2]), []
    for number in range(4):
        state = readable_game(job, number, []).state
        places = job.table.by_side(state.places) if state.places else ()
        rewards = [(4 - place) / 3 if "places" in rules else float(place == 1) for place in places]
        expected.append((pytest.approx(rewards or [0] * 4), state.places is None))
    assert results_of(Batch(rules, size, players=FRIENDS, seed=5), range(4)) == expected


def test_a_bot_plays_the_game_that_it_plays_through_game():
    game, batch = Game("parcheesi", 2, seed=8), Batch("parcheesi", 1, players=[None, "mixed"], seed=8)
    decisions, done = batch.reset(), [False]
    while not game.over:
        if game.must_roll:
            game.roll()
        elif game.player == 2 or len(game.legal_moves()) == 1:
            game.play(game.suggest("mixed" if game.player == 2 else "random"))
        else:
            assert Game("parcheesi", state=decisions.state(0)).position == game.position and not done[0]
            game.play(
                max(
                    game.legal_moves(),
                    key=lambda m: preference(m.using, m.origin, m.target, m.captures, game.rolls % 1000),
                )
            )
            decisions, rewards, done = batch.step(fussy(decisions))
    assert done[0] and rewards[0, game.winner - 1] == 1


def test_reset_goes_on_to_new_games_unless_given_a_seed():
    batch = Batch("ludo", 3, seed=1)
    first, second, again = batch.reset(), batch.reset(), batch.reset(seed=np.int64(1))
    assert (first.game.tolist(), second.game.tolist()) == ([0, 1, 2], [3, 4, 5])
    assert [again.state(row) for row in range(3)] == [first.state(row) for row in range(3)]


def test_decisions_that_are_kept_stay_as_they_were():
    batches = [Batch("parchis", 40, seed=2) for _ in range(2)]
    kept, read_at_once = (batch.reset() for batch in batches)
    for _ in range(9):
        batches[0].reset()
    assert np.array_equal(kept.features, read_at_once.features) and np.array_equal(kept.position, read_at_once.position)


def test_a_bad_action_is_named_and_changes_nothing():
    batch, twin = (Batch("ludo", 4, seed=3) for _ in range(2))
    actions = fussy(batch.reset())
    twin.reset()
    with pytest.raises(InputError, match=r"the action 9, where only .* for row 2 in game 2, at"):
        batch.step([*actions[:2], 9, actions[3]])
    assert np.array_equal(batch.step(actions)[0].position, twin.step(actions)[0].position)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Batch("ludo", 0), "size must be from 1"),
        (lambda: Batch("ludo", 1, players="mixed"), "must be a list"),
        (lambda: Batch("ludo", 1, players=["mixed", "fast"]), "leaves you no seat"),
        (lambda: Batch("ludo", 1, players=[None, "mixd"]), "mixed"),
        (lambda: Batch("ludo", 1, players=[None]), "players"),
        (lambda: Batch("ludo", 1).step([0]), r"Call reset\(\) first"),
        (lambda: Batch("ludo-28:pieces=1", 1).reset(), "no choice to make"),
    ],
)
def test_bad_input_names_its_cure(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_final_has_the_last_position_in_seat_order():
    job = with_bots(job_for("ludo-28", ["random", "mixed", "random", "fast"], seed=5), [0, 2])
    batch, ends = Batch("ludo-28", 6, players=FRIENDS, seed=5), {}
    decisions = batch.reset()
    while not ends.keys() >= set(range(6)):
        numbers, (decisions, _, done) = decisions.game, batch.step(fussy(decisions))
        assert not batch.final[~done].any()
        ends |= dict(zip(numbers[done], batch.final[done].tolist(), strict=True))
    for number in range(6):
        assert ends[number] == list(map(list, readable_game(job, number, []).state.position))


def test_rows_start_from_given_states():
    played, batch = Batch("parcheesi", 70, players=3, seed=1), Batch("parcheesi", 70, players=3, seed=2)
    decisions = played.reset()
    for _ in range(40):
        decisions = played.step(fussy(decisions))[0]
    states = [decisions.state(row) for row in range(69)]
    again = batch.reset(states=[*states, None])
    assert [again.state(row) for row in range(69)] == states and again.rolls[69] < 20
    with pytest.raises(InputError, match=r"states\[1\]: position"):
        batch.reset(states=[None, "0/0", *states[1:]])
