"""What `tune` prints: the verdict on the new strategy, and its weights."""

from pathlib import Path

from ludosim.cli.streams import print_aside, print_json, warn
from ludosim.console import make_console, print_paragraph
from ludosim.experiment.writer import weights_lines
from ludosim.report.cautions import unfinished_in_tuning
from ludosim.report.numbers import bare_digits, bound, size_of, with_margin
from ludosim.spelling import join_words, printable
from ludosim.studies.tune import Tuned
from ludosim.studies.tuning import Tuning


def deliver(tuning: Tuning, tuned: Tuned, folder: Path, as_json: bool) -> None:
    name, start, gain, path = tuning.name, tuning.start, tuned.gain, tuning.write_config(tuned, folder)
    for warning in unfinished_in_tuning(tuning, tuned):
        warn(warning)
    if as_json:
        print_json(tuning.json(tuned))
        print_aside(f"Config: {path}")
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
