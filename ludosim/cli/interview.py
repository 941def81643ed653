"""`init --ask`: from everyday questions to a config, by way of the nearest preset, and on to its answer."""

import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.prompt import IntPrompt

from ludosim.cli.flags import Running
from ludosim.cli.loading import Overrides, load
from ludosim.cli.rulebook import print_rules
from ludosim.cli.streams import warn
from ludosim.config.writer import yaml_text
from ludosim.console import make_console, print_paragraph
from ludosim.files import packaged_yaml
from ludosim.rules.doubts import without_effect
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import ImpossibleRules, Rules, changes_from, with_changes
from ludosim.rules.settings import NEUTRAL, change_label, plain_value, written
from ludosim.rules.table import Table
from ludosim.spelling import printable
from ludosim.tui.drawing.board import empty_board

_COMMONEST = "ludo-british"
_OURS = "our rules"
_HOUSE_RULES = (
    "dice=2", "dice=1", "entry_rolls=1,6", "entry_tries=3", "pieces_out=1", "pieces=2", "pieces_to_win=2",
    "safe_squares=0", "must_capture=true", "capture_bonus=20", "capture_to_finish=true", "captured_to=start",
    "captor_goes_home=true", "overshoot=bounce",
)  # fmt: skip


def interview(file: str) -> str:
    """The text of the config: the family's rules, and beside them the house rule that they want to try."""
    console, answers = make_console(), dict[str, Any]()
    print_paragraph(console, "Type the number of each answer. Enter takes the commonest, and Ctrl-C stops.")
    players = 2 + _ask(console, "How many of you play?", ["Two", "Three", "Four"], 2)
    for question, listed in packaged_yaml("ludosim.config", "questions.yaml").items():
        offers = dict(_on_offer(listed, answers))
        # Few play `ludo` itself, which has no extra roll on a 6 and allows passing.
        usual = nearest_rules(answers, but="ludo")
        fitting = [not changes_from(usual, nearest_rules(answers | each, but="ludo")) for each in offers.values()]
        if len(offers) > 1:
            picked = _ask(console, question, list(offers), fitting.index(True) if any(fitting) else 0)
            answers |= list(offers.values())[picked]
    rules = nearest_rules(answers)
    table, changes = Table(rules, players), changes_from(Rules(rules.preset), rules)
    console.print()
    console.print(empty_board(table, (console.width, 24)))
    print_rules(f"Your rules are {rules.preset}{', with changes' if changes else ''}", table)
    tries = list(_house_rules(rules))
    offered = [*(label for label, _ in tries), "None: just measure our game"]
    picked = _ask(console, "Which house rule do you want to try?", offered, 0)
    variants = dict([(_OURS, {}), *tries[picked : picked + 1]])
    config = {"games": "200k", "players": players, "strategy": "mixed", "rules": {"preset": rules.preset, **changes}}
    header = f"# Play it with: ludosim run {file}\n# `ludosim rules --settings` lists the other settings.\n"
    return header + yaml_text(plain_value(config | {"variants": variants}))


def answer(file: Path) -> None:
    """Runs the config that the interview wrote, and offers its page and a game."""
    from ludosim.cli.running import play_and_show
    from ludosim.report.publish import PAGE
    from ludosim.runs.folder import default_folder
    from ludosim.tui.play import play
    from ludosim.tui.state.opening import Wishes

    console, experiment = make_console(), load(file, Overrides())
    play_and_show(experiment, Running())
    if _ask(console, "Open the report in your browser?", ["Yes", "No"], 0) == 0:
        page = (default_folder(experiment.name) / PAGE).resolve()
        if not webbrowser.open(page.as_uri()):
            warn(f"no browser was found. Open {page} by hand.")
    games = [f"Yes, with {'our rules' if each.name == _OURS else 'the house rule'}" for each in experiment.variants]
    if picked := _ask(console, "Play a game now?", ["No", *games], 0):
        table = experiment.variants[picked - 1].table
        print(printable(play(Wishes(table.rules, table.players))))


def _house_rules(rules: Rules) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each one in words, with its change, if it can be played here and would change the game."""
    again = [f"extra_roll_on={written([*rules.extra_roll_on, earner])}" for earner in ("six", "capture")]
    for key, _, typed in (each.partition("=") for each in (*again, *_HOUSE_RULES)):
        with suppress(ImpossibleRules):
            changed = with_changes(rules, {key: typed})
            before, after = getattr(rules, key), getattr(changed, key)
            takes_away = isinstance(before, tuple) and not {*before} <= {*after}
            if after != before and not takes_away and not any(without_effect(changed)):
                yield change_label(key, before, after), {key: after}


def nearest_rules(answers: Mapping[str, Any], but: str = "") -> Rules:
    """The answers, and the rest as in the preset that needs the fewest changes. Raises ImpossibleRules."""
    # No question is about jumps or the ending, and those of a preset would come as a surprise.
    plain = {
        name: known
        for name, (_, known) in presets().items()
        if name != but and all(known[key] == plain_value(NEUTRAL[key]) for key in ("jumps", "rounds", "pieces_to_win"))
    }
    misses = {name: sum(known[key] != value for key, value in answers.items()) for name, known in plain.items()}
    nearest = min(plain, key=lambda name: (misses[name], name != _COMMONEST))
    rules = Rules(nearest, **answers)
    idle = {clash.keys[0] for clash in without_effect(rules)} - answers.keys()
    return with_changes(rules, {key: NEUTRAL[key] for key in idle}) if idle else rules


def _on_offer(listed: Mapping[str, Any], answers: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Those that go with the earlier answers."""
    for text, entry in listed.items():
        own = {key: value for key, value in entry.items() if key != "when"}
        if entry.get("when", {}).items() <= answers.items() and all(answers.get(k, v) == v for k, v in own.items()):
            with suppress(ImpossibleRules):
                if not own.keys() & {clash.keys[0] for clash in without_effect(nearest_rules({**answers, **own}))}:
                    yield text, own


def _ask(console: Console, question: str, offers: list[str], likeliest: int) -> int:
    console.print()
    print_paragraph(console, question, "bold")
    numbers = [str(number) for number in range(1, len(offers) + 1)]
    for number, offer in zip(numbers, offers, strict=True):
        print_paragraph(console, offer, bullet=f"  {number}. ")
    return IntPrompt.ask("Your answer", console=console, choices=numbers, show_choices=False, default=likeliest + 1) - 1
