"""Variants, settings and players in a reader's words."""

from collections.abc import Iterable, Sequence

from ludosim.experiment import UNSKILLED, Experiment, Variant
from ludosim.players.roster import EXPERT, SENSIBLE, TUNED
from ludosim.rules.ruleset import Rules, changes_from, in_short, title_of_rules
from ludosim.rules.settings import NEUTRAL, SETTINGS, Settings, change_label, label_of, written
from ludosim.rules.table import Table
from ludosim.rules.words import in_words
from ludosim.spelling import counted, join_words

_LONGEST_QUOTED = 160  # enough for the words of four swept keys
_LONGEST_STRATEGY = 40
_HANDICAP = "handicap."
_WHOSE = "Player 1: "
_KINDS = {UNSKILLED: "random", SENSIBLE: "sensible", EXPERT: "strong", TUNED: "practiced"}
_ALWAYS_TOLD = "dice", "entry_rolls", "extra_roll_on"
_OF_WINNING = "pieces_to_win", "rounds"  # told unless they are neutral
_MOST_SETTINGS = 7


def title_of(variant: Variant) -> str:
    """Its name, with each `key=value` of a sweep or a study in plain words."""
    parts = variant.name_parts
    if all(key and key.startswith(_HANDICAP) for _, key in parts):
        return _WHOSE + "; ".join(_handicap_words(variant, key) for _, key in parts if key)
    words = [text if key is None else value_words(variant, key) for text, key in parts]
    return ", ".join(lowered(told) if at and parts[at][1] else told for at, told in enumerate(words))


def quoted(variant: Variant) -> str:
    title = title_of(variant)
    return f"“{title if len(title) <= _LONGEST_QUOTED else title[: _LONGEST_QUOTED - 1] + '…'}”"


def some_titles(variants: Iterable[Variant], most: int = 4) -> str:
    return some([quoted(variant) for variant in variants], most)


def short_form(table: Table) -> list[str]:
    """The preset, and each change to its rules, handicap and seats, as a RULES argument has them."""
    parts = [*in_short(table.rules), *(f"{_HANDICAP}{key}={written(value)}" for key, value in table.handicap)]
    is_spread = table.seats == Table(table.rules, table.players).seats
    return parts if is_spread else [*parts, f"seats={written(table.seats)}"]


def value_words(variant: Variant, key: str) -> str:
    """The variant's value of a key. A sweep's stands for itself, and any other is told as a change."""
    table = variant.table
    if key.startswith(_HANDICAP):
        return _WHOSE + _handicap_words(variant, key)
    if key in SETTINGS and variant.before and not variant.point:
        return change_label(key, getattr(variant.before, key), getattr(table.rules, key))
    if key in SETTINGS:
        return label_of(key, getattr(table.rules, key))
    return {
        "players": f"{table.players} players",
        "strategy": f"{variant.players[0]} players",
        "preset": table.rules.preset,
        "seats": f"Seats {join_words(table.seats)}",
        "seating": "Fixed seats" if variant.seating == "fixed" else "Rotating seats",
        "handicap": "No handicap",
    }[key]


def _handicap_words(variant: Variant, key: str) -> str:
    own = key.removeprefix(_HANDICAP)
    return lowered(label_of(own, getattr(variant.table.own_rules[0], own)))


def key_title(key: str) -> str:
    """For an axis whose ticks are a key's numbers."""
    own = key.removeprefix(_HANDICAP)
    if own not in SETTINGS:
        return capitalized(key)
    meaning = (Settings.model_fields[own].description or own).partition(".")[0].partition(";")[0]
    return meaning if own == key else _WHOSE + lowered(meaning)


def who_played(experiment: Experiment) -> str:
    variants = experiment.variants
    sizes = sorted({variant.table.players for variant in variants})
    count = f"{sizes[0]}" if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
    names = list(dict.fromkeys(name for variant in variants for name in variant.players))
    shown = []
    for name in names:
        is_stock = name not in (UNSKILLED, TUNED) and name in _KINDS and _is_stock(name, experiment)
        shown.append(f"“{name[:_LONGEST_STRATEGY]}”" + (f" ({_KINDS[name]} play)" if is_stock else ""))
    return f"Played by {count} computer players{':' if names[1:] else ', all'} {some(shown, 4)}."


def kind_of_player(name: str, experiment: Experiment) -> str:
    """An adjective for those who play a strategy, such as "sensible"."""
    return _KINDS[name] if name in _KINDS and _is_stock(name, experiment) else f"“{name}”"


def _is_stock(name: str, experiment: Experiment) -> bool:
    """A stored run may have a strategy of its own under a name that is now a learner's."""
    if name == EXPERT:
        return experiment.is_expert(name, experiment.variants[0].table)
    return name != TUNED or experiment.roster.is_learner(name, TUNED)


def game_played(variant: Variant) -> str:
    """The preset, the rules that people most often assume otherwise, and its changes."""
    rules, preset = variant.rules, Rules(variant.rules.preset)
    told = [*_ALWAYS_TOLD, *(key for key in _OF_WINNING if getattr(rules, key) != NEUTRAL[key])]
    labels = [lowered(label_of(key, getattr(rules, key))) for key in told]
    for key, value in changes_from(preset, rules).items():
        if key not in told:
            labels.append(lowered(change_label(key, getattr(preset, key), value)))
    more = [counted(len(labels) - _MOST_SETTINGS + 1, "more change")] if len(labels) > _MOST_SETTINGS else []
    return f"“{title_of_rules(rules)}”: {'; '.join(labels[: _MOST_SETTINGS - len(more)] + more)}."


def some(items: Sequence[str], most: int = 3) -> str:
    return join_words(items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1} more"])


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return f"{capitalized(text)}."


def rule_sections(table: Table) -> dict[str, list[str]]:
    """The rules under their headings, and any handicap."""
    handicap = [f"For player 1 only: {lowered(label_of(key, value))}." for key, value in table.handicap]
    return in_words(table.rules) | ({"The handicap": handicap} if handicap else {})


def rule_sentences(table: Table) -> list[str]:
    return [sentence for section in rule_sections(table).values() for sentence in section]


def some_names(names: Iterable[str]) -> str:
    return some([f"“{name}”" for name in names], 4)
