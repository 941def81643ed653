"""What `tune` hands over: a config with the new strategy, and the verdict on it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from ludosim.analysis.comparison import estimate_json
from ludosim.analysis.estimates import rounded
from ludosim.cli.streams import complain, print_json
from ludosim.errors import InputError
from ludosim.experiment.keys import default, read_name
from ludosim.experiment.model import Experiment, Variant
from ludosim.experiment.writer import config_text, weights_lines
from ludosim.files import file_name, write_atomically
from ludosim.report.cautions import no_winner
from ludosim.report.console import make_console, print_paragraph
from ludosim.report.numbers import bare_digits, bound, size_of, with_margin
from ludosim.spelling import find_name, join_words, printable, quote
from ludosim.strategies.stock import is_stock
from ludosim.strategies.weights import Strategy
from ludosim.studies.tune import Tuned


def check_name(name: str, others: Sequence[str]) -> None:
    try:
        read_name(name)
    except ValueError as error:
        raise InputError(f"--name {error}") from None
    if is_stock(name) or find_name(name, others):
        raise InputError(f"--name cannot be {quote(name)}, which is another strategy's. Give a new one.")


def deliver(
    tuned: Tuned, name: str, start: str, source: Experiment, picked: Variant, folder: Path, as_json: bool
) -> None:
    path = _write_config(tuned, name, source, picked, folder)
    gain = tuned.gain
    for whose, completion in (name, tuned.completion), (start, tuned.start_completion):
        if completion.unfinished:
            complain(f"Warning: with {whose}, {no_winner(completion, picked.rules.max_rolls)}. They count as not won.")
    if as_json:
        against_start = {
            "start_value": tuned.start_wins.value,
            "diff": gain.value,
            "diff_low": gain.low,
            "diff_high": gain.high,
        }
        about = {
            "strategy": name,
            "weights": tuned.weights,
            "start": start,
            "against": [o.name for o in tuned.opponents],
        }
        numbers = estimate_json(tuned.wins) | {key: rounded(number) for key, number in against_start.items()}
        unfinished = {"unfinished": tuned.completion.unfinished, "start_unfinished": tuned.start_completion.unfinished}
        print_json({**about, **numbers, **unfinished, "games": tuned.games})
        complain(f"Config: {path}")
        return
    if tuned.stalls:
        verdict = "Too many games were unfinished to say which is stronger. Raise max_rolls, or change the rules."
    elif tuned.is_clear:
        size, margin = bare_digits(size_of(gain.as_estimate()))
        verdict = f"It is {'stronger' if (gain.value or 0) > 0 else 'weaker'}, by {size} points ± {margin}."
    else:
        verdict = f"No difference was found; it is under {bound(gain.as_estimate())} points. Try more --games."
    opponents = join_words(dict.fromkeys(opponent.name for opponent in tuned.opponents))
    print_paragraph(
        make_console(),
        f"Against {opponents}, in {tuned.wins.n:,} fresh games, {name} wins "
        f"{with_margin(tuned.wins, 'share')} and {start} {with_margin(tuned.start_wins, 'share')}. {verdict}",
    )
    print("", *weights_lines("strategies", {name: tuned.weights}), "", printable(f"Config: {path}"), sep="\n")


def _write_config(tuned: Tuned, name: str, source: Experiment, picked: Variant, folder: Path) -> Path:
    """The table that it was judged at. An earlier result is never overwritten."""
    own = {opponent.name: opponent.written for opponent in tuned.opponents if opponent.name in source.strategies}
    variant = Variant(
        picked.name, picked.table, picked.table.by_side([Strategy(name, tuned.weights), *tuned.opponents]), "rotate"
    )
    strategies = {name: tuned.weights, **own}
    plain_run = replace(source, name=name, games=default("games"), study="run")
    text = config_text(replace(plain_run, variants=(variant,), strategies=strategies))
    paths = (folder / f"{file_name(name)}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == text.encode())
    write_atomically(path, text)
    return path
