"""What the faces of a roll mean."""

from ludosim.rules.settings import FACES, SIX, Settings


def earns_a_roll(rules: Settings, faces: tuple[int, ...], is_first: bool) -> bool:
    """Whether these top faces earn another roll, on a turn's first roll or a later one."""
    earners = rules.extra_roll_on
    return (
        ("six" in earners and SIX in faces)
        or ("one" in earners and 1 in faces)
        or (are_doubles(faces) and ("doubles" in earners or ("first_doubles" in earners and is_first)))
    )


def are_doubles(faces: tuple[int, ...]) -> bool:
    return len(faces) == 2 and faces[0] == faces[1]


def could_be_unplayed(rules: Settings, dice: tuple[int, ...]) -> bool:
    """Whether a roll can leave these dice in hand. Of more than two, equal ones stand together."""
    if not all(1 <= face <= FACES for face in dice):
        return False
    top, bottom = dice[0], FACES + 1 - dice[0]
    with_bottoms = [(top, top, bottom, bottom), (top, top, bottom), (top, bottom, bottom)]
    return len(dice) <= rules.dice or (rules.dice == 2 and rules.doubles_play_bottoms and dice in with_bottoms)
