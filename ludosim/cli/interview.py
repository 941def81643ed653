"""`init --ask`: from everyday questions to a config, by way of the nearest preset."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from rich.console import Console
from rich.prompt import IntPrompt

from ludosim.cli.rulebook import print_rules
from ludosim.config.writer import yaml_text
from ludosim.console import make_console, print_paragraph
from ludosim.files import packaged_yaml
from ludosim.rules.doubts import without_effect
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import ImpossibleRules, Rules, changes_from, with_changes
from ludosim.rules.settings import NEUTRAL, plain_value
from ludosim.rules.table import Table
from ludosim.tui.drawing.board import empty_board

_VARIANTS = """
# To see what a change would do, list it beside your rules:
# variants:
#   ours: {}
#   with two dice: {dice: 2}
"""


def interview(file: str) -> str:
    """The text of the config."""
    console, answers = make_console(), dict[str, Any]()
    print_paragraph(console, "Type the number of each answer. Enter takes the likeliest, and Ctrl-C stops.")
    players = 2 + _ask(console, "How many of you play?", ["Two", "Three", "Four"], 2)
    for question, listed in packaged_yaml("ludosim.config", "questions.yaml").items():
        offers = dict(_on_offer(listed, answers))
        so_far = nearest_rules(answers)
        fitting = [not changes_from(so_far, nearest_rules(answers | each)) for each in offers.values()]
        if len(offers) > 1:
            picked = _ask(console, question, list(offers), fitting.index(True) if any(fitting) else 0)
            answers |= list(offers.values())[picked]
    rules = nearest_rules(answers)
    table, changes = Table(rules, players), changes_from(Rules(rules.preset), rules)
    console.print()
    console.print(empty_board(table, (console.width, 24)))
    print_rules(f"Your rules are {rules.preset}{', with changes' if changes else ''}", table)
    console.print()
    config = {"players": players, "rules": plain_value({"preset": rules.preset, **changes})}
    header = f"# Play it with: ludosim run {file}\n# `ludosim rules --settings` lists the other settings.\n"
    return header + yaml_text(config) + _VARIANTS


def nearest_rules(answers: Mapping[str, Any]) -> Rules:
    """The answers, and the rest as in the preset that needs the fewest changes. Raises ImpossibleRules."""
    # No question is about jumps or the ending, and those of a preset would come as a surprise.
    plain = {
        name: known
        for name, (_, known) in presets().items()
        if all(known[key] == plain_value(NEUTRAL[key]) for key in ("jumps", "rounds", "pieces_to_win"))
    }
    nearest = min(plain, key=lambda name: sum(plain[name][key] != value for key, value in answers.items()))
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
