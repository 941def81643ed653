"""`moves`: the legal moves in a position, why the others are not, and what each is worth."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ludosim.cli import BAD_INPUT, flags
from ludosim.cli.loading import Overrides, load_rules
from ludosim.cli.streams import print_aside, print_json, warn
from ludosim.errors import InputError
from ludosim.files import NOT_UTF8, garbled, text_stream
from ludosim.limits import BATCH_LINE_BYTES
from ludosim.spelling import join_words, quote

if TYPE_CHECKING:
    from ludosim.cli.advice import Adviser
    from ludosim.game.ruling import Question
    from ludosim.studies.playouts import Worth

Appraise = Callable[["Question"], list["Worth"]]


def moves(
    rules: Annotated[str | None, typer.Argument(metavar="[RULES]", help=f"{flags.RULES_HELP} Default: ludo.")] = None,
    position: Annotated[str | None, typer.Option(metavar="0,0,5,57/...", help="Each piece's progress.")] = None,
    player: Annotated[str, typer.Option(metavar="N", help="Who moves, from 1.")] = "1",
    dice: Annotated[str | None, typer.Option(metavar="6|6,2", help="The dice that are still unplayed.")] = None,
    bonus: Annotated[str | None, typer.Option(metavar="N", help="A bonus to play, in place of dice.")] = None,
    seats: Annotated[str | None, typer.Option(metavar="1,2", help="The arms in use, if not the default.")] = None,
    batch: Annotated[str | None, typer.Option(metavar="FILE", help="Answer JSON lines; - is standard input.")] = None,
    playouts: Annotated[
        str | None, typer.Option("--playouts", "--games", metavar="N", help="Play each move out N times.")
    ] = None,
    sixes_before: Annotated[
        int, typer.Option(min=0, max=2, metavar="N", help="Sixes rolled earlier in this turn.")
    ] = 0,
    strategy: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show its choice. It also plays the playouts.")
    ] = None,
    players: Annotated[str | None, typer.Option(metavar="A,B,...", help="For playouts: each one's strategy.")] = None,
    variant: flags.VariantName = None,
    changes: flags.Changes = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    scheduler: flags.Scheduler = None,
    as_json: flags.AsJson = False,
) -> None:
    """Show the legal moves in a position, and their worth.

    A position has a group for each player and a progress for each piece: 0 is the yard and 1 the start.

    \b
    Examples:
      ludosim moves parchis --position 0,10,10,20/0,0,4,4 --player 1 --dice 6
      ludosim moves ludo --position 0,0,9,28/0,0,0,4 --dice 2 --strategy expert
      ludosim moves --batch questions.jsonl
    """
    from ludosim.game.ruling import read_question

    if batch is not None and any(given is not None for given in (rules, position, dice, bonus, seats, changes)):
        raise InputError("With --batch, each line has its own rules, position and dice. Leave those arguments out.")
    if batch is None and position is None:
        raise InputError("Give a position, such as --position 0,0,5,57/0,1,1,30 --dice 6, or a file with --batch.")
    experiment, picked = load_rules(rules or "ludo", variant, Overrides(seed=seed, changes=changes))
    if playouts is None:
        idle = {"players": players, "seed": seed, "threads": threads, "scheduler": scheduler}
        for name, given in idle.items():
            if given is not None:
                warn(f"--{name} has no effect without --playouts.")
    if batch is not None and player != "1":
        warn("--player has no effect with --batch. Give each line its own player.")
    question = None
    if batch is None:
        if seats is None and str(position).count("/") + 1 == picked.table.players:
            seats = ",".join(map(str, picked.table.seats))
        typed = {
            "position": position,
            "player": player,
            "seats": seats,
            "handicap": dict(picked.table.handicap),
            "dice": dice,
            "bonus": bonus,
        }
        question = read_question({"rules": picked.rules, **typed})

    @cache
    def adviser() -> "Adviser":
        from ludosim.cli.advice import Adviser  # the moves alone come faster without

        return Adviser(experiment, sixes_before)

    def answer(question: "Question", name: object) -> dict[str, Any]:
        found = _answer(question, appraise)
        return found if name is None else adviser().advise(question, name, found)

    if strategy is not None:
        experiment.named("--strategy", [strategy])
    with ExitStack() as stack:
        appraise = None
        if playouts is not None:
            from ludosim.cli.appraisal import Appraiser
            from ludosim.cli.progress import watched_pool

            workers, observer = stack.enter_context(watched_pool(threads, scheduler))
            appraise = Appraiser(experiment, playouts, strategy, players, sixes_before, workers, observer)
        if question is None:
            _answer_batch(str(batch), strategy, answer)
        elif as_json:
            print_json(answer(question, strategy))
        else:
            _explain(question, appraise)
            if strategy is not None:
                from ludosim.cli.advice import print_advice

                # Playouts judge better than the network does, so where there are any, theirs are the chances shown.
                print_advice(question, strategy, adviser().advise(question, strategy, question.answer()), not appraise)
    if appraise and question and not question.answer()["moves"]:
        warn("no move is legal here, so --playouts has nothing to play out.")


def _answer(question: "Question", appraise: Appraise | None) -> dict[str, Any]:
    answer = question.answer()
    if appraise:
        from ludosim.cli.appraisal import worth_as_json

        for place, worth in enumerate(appraise(question)):
            entry = answer["moves"][place] if worth.move else answer.setdefault("pass", {})
            entry.update(worth_as_json(worth))
    return answer


def _answer_batch(source: str, strategy: str | None, answer: Callable[["Question", object], object]) -> None:
    from ludosim.game.ruling import read_question

    failed = False
    for number, line in _numbered_lines(source):
        try:
            typed = _parsed(line)
            print_json(answer(read_question(typed), typed.get("strategy", strategy)))
        except InputError as error:
            failed, message = True, " ".join(str(error).split("\n"))
            print_json({"error": f"line {number}: {message}"})
            print_aside(f"{'standard input' if source == '-' else source}:{number}: {message}")
        sys.stdout.flush()
    if failed:
        raise typer.Exit(BAD_INPUT)


def _numbered_lines(source: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, as it comes, so that a program can talk through a pipe. A huge one is cut."""
    try:
        stream: Any = sys.stdin.buffer if source == "-" else Path(source).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{source}: cannot be read: {error.strerror}. Give a file, or - for standard input.") from None
    with text_stream(stream) as text:
        for number, line in enumerate(iter(lambda: text.readline(BATCH_LINE_BYTES + 1), ""), 1):
            if line.strip():
                yield number, line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = text.readline(2**20)


def _parsed(line: str) -> dict[str, Any]:
    if garbled(line):
        raise InputError(f"this {NOT_UTF8}")
    if len(line) > BATCH_LINE_BYTES:
        raise InputError(f"the line is over the limit of {BATCH_LINE_BYTES:,} bytes. Put one question on a line.")
    try:
        parsed = json.loads(line, object_pairs_hook=_without_duplicates)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        fault = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "it is too large"
        raise InputError(f"this is not valid JSON: {fault}. Put one whole object on each line.") from None
    if not isinstance(parsed, dict):
        raise InputError('a line must be a JSON object, such as {"rules": "ludo", "position": ...}.')
    return parsed


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise InputError(f"{quote(key)} is a duplicate key. Keep one.")
        entries[key] = value
    return entries


def _explain(question: "Question", appraise: Appraise | None) -> None:
    worths = appraise(question) if appraise else []
    _print_ruling(question)
    if worths:
        from ludosim.cli.appraisal import print_worths

        print_worths(question.table, worths)


def _print_ruling(question: "Question") -> None:
    """The legal moves, and why the others are not, for a person."""
    from ludosim.console import make_console, print_list, print_paragraph
    from ludosim.game.narration import describe_move, place_name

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
