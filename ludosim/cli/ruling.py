"""The legal moves in a position, and why the others are not, for a person."""

from ludosim.console import make_console, print_list, print_paragraph
from ludosim.game.narration import describe_move, place_name
from ludosim.game.ruling import Question
from ludosim.spelling import join_words


def print_ruling(question: Question) -> None:
    table, options, console = question.table, question.options, make_console()
    names = [f"player {player + 1}" for player in range(table.players)]
    in_hand = f"a bonus of {question.bonus}" if question.bonus else join_words(question.dice)
    print_paragraph(console, f"Player {question.player + 1} has {in_hand} to play.", "bold")
    for move in options.distinct_moves():
        print_paragraph(console, f"With the {move.using}: {describe_move(table, move, names)}.", bullet="- ")
        print_paragraph(console, move.position_text, "dim", bullet="    ")
    if not options.moves:
        print_paragraph(console, "No Moves!")
    elif options.may_pass:
        print_paragraph(console, "Or pass (End Turn).", bullet="- ")
    refusals = sorted({(refusal.using, refusal.origin, refusal.reason) for refusal in options.refusals})
    lines = [f"With the {using}, from {place_name(table, origin)}: {reason}." for using, origin, reason in refusals]
    print_list(console, "Not allowed", lines)
