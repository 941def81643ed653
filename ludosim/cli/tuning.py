"""What `tune` prints: the verdict on the new strategy, and its definition."""

from ludosim.cli.streams import print_aside, print_json
from ludosim.config.writer import yaml_text
from ludosim.console import make_console, print_paragraph
from ludosim.players.naming import MISTAKES
from ludosim.report.numbers import bare_digits, bound, size_of, with_margin
from ludosim.spelling import join_words, printable
from ludosim.studies.tune import Tuned


def deliver(tuned: Tuned, as_json: bool) -> None:
    if as_json:
        print_json(tuned.json())
        print_aside(f"Config: {tuned.config}")
        return
    gain = tuned.gain
    if tuned.stalls:
        verdict = "Too many games were unfinished to say which is stronger. Raise max_rolls, or change the rules."
    elif MISTAKES in tuned.definition:
        verdict = f"It makes {tuned.definition[MISTAKES]:.1%} of its choices at random."
    elif tuned.is_clear:
        size, margin = bare_digits(size_of(gain.as_estimate()))
        verdict = f"It is {'stronger' if (gain.value or 0) > 0 else 'weaker'}, by {size} points ± {margin}."
    else:
        verdict = f"No difference was found; it is under {bound(gain.as_estimate())} points. Try more --games."
    print_paragraph(
        make_console(),
        f"Against {join_words(dict.fromkeys(tuned.opponents))}, in {tuned.wins.n:,} fresh games, {tuned.name} wins "
        f"{with_margin(tuned.wins, 'share')} and {tuned.start} {with_margin(tuned.start_wins, 'share')}. {verdict}",
    )
    lines = yaml_text({"strategies": {tuned.name: dict(tuned.definition)}}).splitlines()
    print("", *lines, "", printable(f"Config: {tuned.config}"), sep="\n")
