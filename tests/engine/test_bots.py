import random
from dataclasses import replace

import numpy as np
import pytest

from ludosim import InputError
from ludosim.engine.bots import Bot, play_with_bots
from ludosim.engine.decisions import state_of
from ludosim.engine.layout import WINNER
from ludosim.engine.play import play_games
from ludosim.game.notation import read_state
from ludosim.game.options import find_options
from ludosim.players.features import FEATURES, features_of
from ludosim.players.player import take_step
from tests.engine.test_lockstep import kernel_record, readable_record
from tests.tables import job_for, random_job


def with_bots(job, seats):
    return replace(job, players=tuple(Bot("mine") if at in seats else each for at, each in enumerate(job.players)))


def play(job, games, function, **options):
    players = tuple(replace(each, function=function) if isinstance(each, Bot) else each for each in job.players)
    return play_with_bots(replace(job, players=players), games, **options)


def preference(using, origin, target, captures, rolls):
    """Differs for any two distinct moves, and for the pass, whose numbers are 0."""
    return (using * 200 + origin + 1) * (7919 + rolls) % 10007 + 10007 * ((captures + target) % 3)


def fussy(decisions):
    numbers = (each.astype(int) for each in (decisions.using, decisions.origin, decisions.target, decisions.captures))
    return np.where(decisions.legal, preference(*numbers, decisions.rolls[:, None] % 1000), -1).argmax(axis=1)


def fussy_move(state):
    options = find_options(state)
    return max(
        [*options.moves, *[None] * options.may_pass],
        key=lambda m: preference(
            *((m.using, m.origin, m.target, len(m.captured)) if m else (0,) * 4), state.rolls % 1000
        ),
    )


def readable_game(job, number, asked):
    match, weights = job.match(number), job.in_seats(number)
    while not match.state.over:
        is_bots = isinstance(weights[match.state.turn.player], Bot)
        if is_bots and (len(match.options.distinct_moves()) > 1 or match.options.may_pass):
            asked.append(match.state)
            move = fussy_move(match.state)
            match.play(move) if move else match.end_roll()
        else:
            take_step(match, weights[match.state.turn.player])
    return match


def random_bot_job(seed):
    rng = random.Random(seed)
    job = random_job(rng, max_rolls=rng.choice([40, 150, 300]))
    return with_bots(job, rng.sample(range(job.table.players), rng.randint(1, job.table.players)))


@pytest.mark.parametrize("seed", range(40))
def test_a_bot_sees_and_plays_the_games_of_the_readable_engine(seed):
    job, number, seen, expected = random_bot_job(seed), 70 + seed, [], []

    def watching(decisions):
        seen.extend((decisions, row) for row in np.flatnonzero(decisions.game == number))
        return fussy(decisions)

    records = play(job, range(50, 130), watching, watched=True, lanes=[1, 64, 4096][seed % 3])
    match = readable_game(job, number, expected)
    assert kernel_record(job, records.table[:, number - 50].tolist()) == readable_record(match)
    assert len(seen) == len(expected)
    for (decisions, row), state in list(zip(seen, expected, strict=True))[seed % 7 :: 7]:
        options, shown = find_options(state), state_of(decisions, row)
        assert read_state(shown.table, decisions.state(row)) == shown
        assert find_options(shown) == options and shown._replace(turn=state.turn) == state
        assert decisions.legal[row, -1] == options.may_pass
        offered = {
            (decisions.using[row, action], action % state.table.rules.pieces): decisions.features[row, action].tolist()
            for action in np.flatnonzero(decisions.legal[row, :-1])
        }
        wanted = {(move.using, move.piece.number): features_of(state, move) for move in options.moves}
        assert offered == {key: [values[name] for name in FEATURES] for key, values in wanted.items()}
        assert not decisions.features[row][~decisions.legal[row]].any() and not decisions.features[row, -1].any()
        assert Bot("mine", function=fussy).best(state, options.moves, options.may_pass) == [fussy_move(state)]


def test_a_bot_that_weighs_the_features_has_that_strategys_win_rate():
    job, rng = job_for("parchis", ["mixed", "random", "random", "random"], rotate=True), np.random.default_rng(0)
    weights = np.array(job.players[0].features, float)

    def weighing(decisions):
        scores = decisions.features @ weights + rng.random(decisions.legal.shape)
        return np.where(decisions.legal, scores, -np.inf).argmax(axis=1)

    games = range(4000)
    seats = np.array([job.seated(number).index(0) for number in games])
    rates = [
        np.mean(records.table[WINNER] == seats)
        for records in (play_games(job, games), play(with_bots(job, [0]), games, weighing))
    ]
    assert rates[0] > 0.75 and abs(rates[0] - rates[1]) < 4 * np.sqrt(2 * 0.8 * 0.2 / len(games))


PARCHIS = with_bots(job_for("parchis"), [0])


def test_writing_into_the_arrays_changes_no_game():
    def vandal(decisions):
        actions = fussy(decisions)
        for name in dir(decisions):
            if isinstance(array := getattr(decisions, name), np.ndarray) and not name.startswith("_"):
                array[...] = 1
        return actions

    assert np.array_equal(play(PARCHIS, range(20), vandal).table, play(PARCHIS, range(20), fussy).table)


def test_a_bot_sees_nothing_of_the_dice_to_come():
    """Two seeds that begin alike show the same."""
    first_seen = {}
    for seed in range(40):

        def keeping(decisions):
            shown = {name: getattr(decisions, name) for name in dir(decisions) if not name.startswith("_")}
            arrays = [each.tolist() for each in shown.values() if isinstance(each, np.ndarray)]
            assert first_seen.setdefault(decisions.state(0), arrays) == arrays
            assert "generator" not in decisions._snapshot._tables
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            play(
                with_bots(job_for("ludo:pieces_out=1:must_move=false:first_player=first_seat", seed=seed), [0]),
                range(1),
                keeping,
            )
    assert len(first_seen) <= 6


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda d: None, "gave nothing, where actions are whole numbers"),
        (lambda d: fussy(d) / 1, "values of type float64"),
        (lambda d: d.legal[:, 0], "values of type bool"),
        (lambda d: fussy(d)[:, None], r"the shape \(\d+, 1\)"),
        (lambda d: [[1], [2, 3]], "a list that is no array"),
        (lambda d: np.full(len(d), -1), r"the action -1, where only \d.* are legal, in game \d"),
        (lambda d: np.full(len(d), 2**63 + 1, np.uint64), "the action"),
        (lambda d: np.full(len(d), 4), "the action 4"),
        (lambda d: (d.legal.fill(True), np.full(len(d), 4))[1], "the action 4"),
        (lambda d: exit(), "raised SystemExit"),
    ],
)
def test_a_bad_answer_names_the_bot_the_game_and_the_position(function, words):
    with pytest.raises(InputError, match=words) as caught:
        play(PARCHIS, range(100), function)
    caught.match(r"(?s)^The bot mine .* game \d+, at [\d,/]+, with player 1 to play")


def test_a_bot_that_raises_is_told_the_one_decision_and_its_own_line():
    def brittle(decisions):
        if 77 in decisions.game:
            raise KeyError("no such square")
        return fussy(decisions)

    line = brittle.__code__.co_firstlineno + 2
    with pytest.raises(InputError, match=rf"KeyError \('no such square'\) in .*test_bots.py, line {line}, in game 77,"):
        play(PARCHIS, range(100), brittle)
