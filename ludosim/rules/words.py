"""A rule set in plain sentences, as a person could read them out at the table."""

from collections.abc import Iterator

from ludosim.rules.board import Board
from ludosim.rules.doubts import Obstacles
from ludosim.rules.labels import on_kinds
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import KINDS, START, declared, not_neutral, pieces_needed
from ludosim.spelling import counted, join_words

_EXTRA_ROLLS = {
    "six": "rolling a 6",
    "one": "rolling a 1",
    "doubles": "rolling doubles",
    "first_doubles": "rolling doubles on your turn's first roll",
    "capture": "a capture",
    "home": "bringing a piece home",
    "jump": "a jump",
}
_ROOM = {
    "one_per_color": "A square holds only one piece of each color, so you cannot land on your own.",
    "two": "A square holds at most two pieces, of any colors. You cannot land on a full one.",
    "any": "A square holds any number of pieces.",
}
_BLOCKADES = {
    "none": "There are no blockades: pieces on the track never bar the way.",
    "opponents": "Two or more pieces of one color on a square are a blockade. No opponent may pass it or land on it.",
    "everyone": "Two or more pieces of one color on a square are a blockade. No piece may pass it or land on it, "
    "not even one of that color.",
}
_PAIR_LANDING = {
    "shares": "you may land there and share the square",
    "forbidden": "you may not land there",
    "sent_back": "a piece that lands there goes back to its own yard",
}
_PROTECTED_LANDING = {
    "forbidden": "You may not land on an opposing piece that cannot be captured.",
    "sent_back": "If you land on an opposing piece that cannot be captured, your own piece goes back to the yard.",
}
_LOCKED = {"goes_round": "go round the track again", "waits": "wait at the end of the lap"}


def in_words(rules: Rules) -> dict[str, list[str]]:
    """Sentences under their headings. Every setting that can affect the game shows in at least one."""
    board = Board(rules)
    sections = {
        "The board": list(_board(board)),
        "A turn": list(_turn(rules)),
        "Moving": list(_moving(board)),
        "Capturing": list(_capturing(board)),
        "Winning": list(_winning(board)),
    }
    obstacles = Obstacles(rules)
    for key, value in not_neutral(rules).items():
        setting = declared(key)
        if setting.says and not setting.idle(obstacles):
            sections[setting.under].append(setting.says[value])
    return sections


def _board(board: Board) -> Iterator[str]:
    rules = board.rules
    yield f"The board has {rules.arms} seats and {board.track} track squares, {rules.arm_length} from start to start."
    yield (
        f"A piece goes clockwise along {board.lap} squares of the track, its start included, and turns into its own "
        f"home stretch of {counted(rules.home_stretch, 'square')}, where no opponent comes."
    )
    if rules.pieces_out:
        rest = "" if rules.pieces_out == rules.pieces else " and the rest in the yard"
        yield f"You have {counted(rules.pieces, 'piece')}, and begin with {rules.pieces_out} on your start{rest}."
    else:
        yield f"You begin with {counted(rules.pieces, 'piece')} in your yard."
    if rules.first_player == "first_seat":
        yield "The player in the first seat begins, and play goes clockwise."
    else:
        yield "Everyone rolls a die, and the highest begins; those tied for highest roll again. Play goes clockwise."


def _turn(rules: Rules) -> Iterator[str]:
    if rules.dice == 1:
        yield "Roll one die, and move one piece by it."
    else:
        yield "Roll two dice, and play them one at a time, in either order, with one piece or with two."
    if rules.lone_piece == "sums" and rules.dice == 2:
        yield "Your only piece on the board plays two dice as one move if it can, and lands only at the end of it."
    if rules.doubles_play_bottoms and rules.dice == 2:
        yield "If you roll doubles while your yard is empty, play the faces on the bottoms too: four dice in all."
    if len(set(rules.die_weights)) > 1:
        shares = (f"{weight / sum(rules.die_weights):.1%}" for weight in rules.die_weights)
        yield f"The dice are loaded. The faces from 1 to 6 come up {join_words(shares)} of the time."
    yield "A die that no piece can use is lost."
    duties = list(_duties(rules))
    if rules.must_move:
        yield "If you can move, you must."
    else:
        yield f"You may end your turn instead of moving{', unless a duty can be met' if duties else ''}."
    if len(duties) == 1:
        yield f"You have a duty, when a die allows it: {duties[0]}."
    elif duties:
        yield f"You have duties, when a die allows them, in this order: {'; '.join(duties)}."
    earners = [text for event, text in _EXTRA_ROLLS.items() if event in rules.extra_roll_on]
    if earners:
        proviso = "but only if you moved a piece" if rules.extra_roll_needs_move else "even if you could not move"
        yield f"You roll again after {join_words(earners, 'or')}, {proviso}."
    if "six" not in rules.extra_roll_on:
        yield "A 6 does not earn another roll."
    if rules.entry_tries > 1:
        yield f"While no piece of yours is out and can advance, you get up to {rules.entry_tries} rolls to enter one."
    if rules.pity_rolls:
        yield (
            f"After {counted(rules.pity_rolls, 'roll')} in a row with no piece out that could advance, and no move, "
            f"your next roll is given a {max(rules.entry_rolls)}."
        )


def _duties(rules: Rules) -> Iterator[str]:
    openers = {"a 6": rules.must_open_blockade, "doubles": rules.doubles_open_blockade and rules.dice == 2}
    if any(openers.values()) and rules.blockades != "none":
        yield f"use {join_words((dice for dice, must in openers.items() if must), 'or')} to open one of your blockades"
    if rules.must_enter:
        yield "enter a piece"
    if rules.must_clear_start:
        yield "move off your start square while your yard holds a piece"
    if rules.must_capture:
        yield "capture"


def _moving(board: Board) -> Iterator[str]:
    rules = board.rules
    by_sum = ", on one die or as the sum of both," if rules.entry_by_sum else " on one die, never a sum,"
    one_die = by_sum if rules.dice == 2 else ""
    whither = "as far as it shows, counting your start as 1" if rules.entry_advances else "to your start square"
    yield f"A {join_words(rules.entry_rolls, 'or')}{one_die} may bring a piece from your yard {whither}."
    if rules.six_counts != 6:
        yield f"While your yard is empty, a 6 moves {rules.six_counts} squares, never 6."
    yield _ROOM[rules.square_holds]
    if rules.square_holds != "one_per_color":
        if rules.stacks_on != KINDS:
            yield f"Pieces of one color may stand together only {on_kinds(rules.stacks_on)}."
        yield _BLOCKADES[rules.blockades]
        if board.blockade_kinds not in ((), KINDS):
            yield f"They are a blockade only {on_kinds(board.blockade_kinds)}."
        if rules.blockades != "none" and not rules.blockades_travel:
            yield "Two pieces that were a blockade when you rolled may not form one again further on in that roll."
    if leaps := [f"from {near} to {far}" for near, far in rules.jumps.items() if near != far]:
        yield (
            f"Counting your start as 1, a piece jumps when it lands: {join_words(leaps)}. "
            "It must, it jumps only once, and it can capture at both ends."
        )
    if on_the_spot := [near for near, far in rules.jumps.items() if near == far]:
        yield f"Counting your start as 1, landing on {join_words(on_the_spot, 'or')} counts as a jump."
    yield f"A piece {'may' if rules.jump_in_stretch else 'may not'} pass its own color in the home stretch."


def _capturing(board: Board) -> Iterator[str]:
    rules = board.rules
    whither = "its start square" if rules.captured_to == "start" else "its yard"
    yield f"Land exactly on an opposing piece to capture it: it goes back to {whither}."
    if rules.captured_to == "start" and not board.shelters(START):
        yield "A piece that is captured on its own start goes to its yard."
    beyond = [distance for distance in rules.safe_squares if distance]
    places = ["a start square"] if 0 in rules.safe_squares else []
    places += [f"the square {join_words(beyond, 'or')} ahead of any start"] if beyond else []
    if places:
        sharing = " Colors share these safe squares." if rules.protected_landing == "shares" else ""
        yield f"No piece is captured on {' or on '.join(places)}.{sharing}"
    elif not rules.own_start_safe:
        yield "No square of the track is safe, not even a start."
    if rules.own_start_safe:
        yield "A piece on its own start square cannot be captured."
    if rules.pairs_safe:
        yield "Two or more pieces of one color on a square cannot be captured."
    if rules.protected_landing != "shares":
        yield _PROTECTED_LANDING[rules.protected_landing]
    if rules.pairs_safe and rules.pair_landing not in ("as_protected", rules.protected_landing):
        yield f"But where opposing pieces are safe only because they are a pair, {_PAIR_LANDING[rules.pair_landing]}."
    if rules.entry_captures:
        entering = "A piece that enters with a 1" if rules.entry_advances else "An entering piece"
        yield f"{entering} is the exception: it captures the opposing pieces on its start, safe or not."
    if board.evicts:
        yield (
            "If two pieces fill your start square and one is an opponent's, you may still enter onto it, and you "
            "capture the opposing piece that has come the shortest way."
        )
    bonuses = {"a capture": rules.capture_bonus, "a piece comes home": rules.home_bonus}
    for cause, squares in bonuses.items():
        if squares:
            yield f"After {cause}, advance any one piece that is out by a bonus of {counted(squares, 'square')}."
    if any(bonuses.values()):
        yield "A bonus is played at once and whole, or it lapses. It can earn the next bonus."


def _winning(board: Board) -> Iterator[str]:
    rules = board.rules
    if rules.finish == "home_stretch" and board.bounces:
        yield "A piece is home anywhere in its stretch. Coming in with too large a die, it bounces back from the end."
        yield "A piece that is already home does not bounce, and cannot move past the stretch's end."
    elif rules.finish == "home_stretch":
        yield "A piece is home anywhere in its stretch. It cannot move past the stretch's end."
    elif board.bounces:
        yield "A piece is home in the center, after its stretch. With too large a die it goes in and bounces back out."
    else:
        yield "A piece is home in the center, after its stretch. It needs the exact number to get there."
    if rules.capture_to_finish:
        yield f"Until you have captured a piece, your stretch is locked, and your pieces {_LOCKED[rules.locked_piece]}."
    yield from _ending(rules)
    lacks = "with no winner" if rules.places == 1 else "that has not ended"
    yield f"A game {lacks} after {counted(rules.max_rolls, 'roll')} is left unfinished."


def _ending(rules: Rules) -> Iterator[str]:
    needed, side = pieces_needed(rules), "team" if rules.teams else "player"
    everyone = "their piece" if needed == 1 else "all their pieces"
    goal = f"{everyone if needed == rules.pieces else counted(needed, 'piece')} home"
    if rules.teams:
        yield "Players who sit opposite are partners, and never capture each other."
        yield f"The first team in which each partner has {goal} wins."
        turns = "gives their turns to their partner" if rules.finished_partner == "helps" else "skips their turns"
        yield f"A player who has finished {turns}."
    else:
        yield f"The first player with {goal} wins."
    if rules.places != 1:
        until = f"only one {side} is left" if rules.places == "all" else f"{rules.places} {side}s have finished"
        yield f"The others play on for the next places, until {until}."
    if rules.rounds:
        yield f"The game ends after {counted(rules.rounds, 'round')} at the latest, and then the most points win."
    if rules.rounds or rules.places not in (1, "all"):
        extras = (rules.home_points, "each piece home"), (rules.capture_points, "each capture")
        scores = ["a point for each square past the start", *(f"{count} for {what}" for count, what in extras if count)]
        yield f"Those who have not finished are placed by points: {join_words(scores)}. Ties are rolled off."
