"""LUDOpy's own games, move by move, through `moves` under `ludo-danish`."""

import json
import random
from collections import Counter

import ludopy
import numpy as np

HOME, FIRST_IN_STRETCH = 57, 52


def ludopys_moves(games):
    """Each as the position with the mover first, the die and the piece."""
    rng = random.Random(0)
    np.random.seed(0)  # its dice
    for _ in range(games):
        game, has_winner = ludopy.Game(), False
        while not has_winner:
            (die, movable, own, others, *_), _ = game.get_observation()
            piece = rng.choice(movable) if len(movable) else -1
            if piece >= 0:
                yield [own.tolist(), *others.tolist()], int(die), int(piece)
            has_winner = game.answer_observation(piece)[-1]


def after_ludopy(position, die, piece):
    mover = ludopy.player.Player()
    mover.set_pieces(position[0])
    others = mover.move_piece(piece, die, np.array(position[1:]))
    return [mover.get_pieces().tolist(), *others.tolist()]


def text(position):
    return "/".join(",".join(map(str, sorted(group))) for group in position)


def with_piece(position, piece, progress):
    return [[progress if number == piece else at for number, at in enumerate(position[0])], *position[1:]]


def account(position, die, piece, ours):
    """Why LUDOpy differs. Each reason is shown by undoing just that, and then getting our position."""
    theirs, origin = after_ludopy(position, die, piece), position[0][piece]
    if text(theirs) == ours:
        return "the same"
    if (excess := origin + die - HOME) > 0:
        assert theirs[0][piece] == origin - excess and text(with_piece(position, piece, HOME - excess)) == ours
        return "it counts a bounce from where the piece stood"
    if origin + die == FIRST_IN_STRETCH:
        assert text(with_piece(position, piece, FIRST_IN_STRETCH)) == ours
        return "it takes the mover's 52 for a track square"
    hidden = np.where(np.array(position) == FIRST_IN_STRETCH, HOME, position).tolist()
    unseen = np.array(after_ludopy([position[0], *hidden[1:]], die, piece))
    unseen[1:] = np.where(np.array(position[1:]) == FIRST_IN_STRETCH, FIRST_IN_STRETCH, unseen[1:])
    if text(unseen.tolist()) == ours:
        return "it takes an opponent's 52 for a track square"
    return f"unexplained: {text(position)} with {die} from {origin} gives {text(theirs)}, and here {ours}"


def test_every_difference_from_ludopy_is_one_of_its_known_faults(cli, config):
    moves = list(ludopys_moves(games=10))
    questions = ({"rules": "ludo-danish", "position": text(at), "player": 1, "dice": [die]} for at, die, _ in moves)
    answers = cli("moves", "--batch", config("\n".join(map(json.dumps, questions)))).out.splitlines()
    reasons = Counter()
    for (position, die, piece), answer in zip(moves, map(json.loads, answers), strict=True):
        ours = {move["from"]: move["position"] for move in answer["moves"]}
        assert set(ours) == {at for at in position[0] if at != HOME and (at or die == 6)}
        reasons[account(position, die, piece, ours[position[0][piece]])] += 1
    assert [reason for reason in reasons if reason.startswith("unexplained")] == []
    assert reasons["the same"] > 0.9 * len(moves)
