"""Presets, rules and strategies, in the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from ludosim.console import make_console, print_list, print_paragraph, print_table
from ludosim.players.features import WEIGHABLE
from ludosim.players.weights import Written
from ludosim.report.names import rule_sections, rule_sentences
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import SETTINGS, Settings, alternatives, label_of, plain_value, written
from ludosim.rules.table import Table


def print_presets() -> None:
    console = make_console()
    print_table(console, ["Preset", "Game"], [(name, preset.about) for name, preset in presets().items()], words=2)
    console.print()
    print_paragraph(console, "For a game's rules in words: ludosim rules parchis")
    print_paragraph(console, "For every setting: ludosim rules --settings")


def print_rules(name: str, table: Table) -> None:
    console = make_console()
    print_paragraph(console, name, "bold underline")
    for heading, section in rule_sections(table).items():
        print_list(console, heading, section)


def settings_rows(rules: Rules) -> list[dict[str, Any]]:
    return [
        {"setting": key, "value": plain_value(getattr(rules, key)), "meaning": Settings.model_fields[key].description}
        | {"others": {written(value): label_of(key, value) for value in alternatives(rules, key)}}
        for key in SETTINGS
    ]


def print_settings(rules: Rules) -> None:
    console = make_console()
    for row in settings_rows(rules):
        key = row["setting"]
        print_paragraph(console, f"{key}: {written(row['value'])}  ({label_of(key, getattr(rules, key))})", "bold")
        others = "; ".join(f"{value} ({label})" for value, label in row["others"].items())
        print_paragraph(console, row["meaning"] + (f" Or write {others}." if others else ""), bullet="  ")


def differing_settings(rule_sets: Sequence[Rules]) -> dict[str, list[object]]:
    values = {key: [getattr(rules, key) for rules in rule_sets] for key in SETTINGS}
    return {key: each for key, each in values.items() if len(set(each)) > 1}


def print_differences(names: Sequence[str], tables: Sequence[Table]) -> None:
    console, differing = make_console(), differing_settings([table.rules for table in tables])
    if differing:
        rows = [[key, *map(written, each)] for key, each in differing.items()]
        print_table(console, ["Setting", *names], rows, words=len(names) + 1)
    else:
        but = ", but for the handicap" if any(table.handicap != tables[0].handicap for table in tables) else ""
        print_paragraph(console, f"These rules are the same{but}.")
    told = list(map(rule_sentences, tables))
    for name, own in zip(names, told, strict=True):
        print_list(console, f"In {name}", [sentence for sentence in own if not all(sentence in each for each in told)])


def print_strategies(about: Mapping[str, str], weights: Mapping[str, Written]) -> None:
    console = make_console()
    for name, text in about.items():
        print_paragraph(console, f"{name}: {text}", "bold")
        listed = ", ".join(f"{feature}={weight:g}" for feature, weight in weights[name].items())
        if listed:
            print_paragraph(console, listed, bullet="  ")
    console.print()
    print_paragraph(console, "A move scores the sum of its features times their weights. Ties are broken at random.")
    console.print()
    rows = [(name, f"0 to {feature.most}", feature.meaning) for name, feature in WEIGHABLE.items()]
    print_table(console, ["Feature", "Bounds", "Meaning"], rows, words=3)
