"""Which setting someone means who has typed a rule in their own words, such as `must kill before going home`."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ludosim.rules.fields import check_field
from ludosim.rules.settings import NEUTRAL, SETTINGS, Settings, alternatives, label_of, written
from ludosim.spelling import as_word, guess, join_words, read_word, synonyms

_ALL = "`ludosim rules --settings` lists them all."
_GUESSES = 3
_ALIKE = 80  # in percent, for two words: a slip or an ending apart
_DIGITS = {"one": "1", "two": "2", "three": "3", "third": "3", "five": "5", "six": "6", "sixes": "6", "seven": "7"}
_FILLERS = {"a", "an", "the", "to", "of", "on", "in", "for", "with", "is", "are", "you", "your", "if", "when", "that"}


class Choice(NamedTuple):
    key: str
    value: object

    @property
    def label(self) -> str:
        return label_of(self.key, self.value)


def suggest_setting(typed: object, keys: Sequence[str] = SETTINGS, value: object = None) -> str:
    """A sentence or two that offer what `typed` is a slip of, or else the likeliest settings with the line to write."""
    if found := guess(typed, keys):
        return found
    choices = (_with_value(choice, value) for choice in likeliest(str(typed), keys))
    offers = [f"`{choice.key}: {written(choice.value)}` ({choice.label})" for choice in choices]
    return f"Did you mean {join_words(offers, 'or')}? {_ALL}" if offers else _ALL


def likeliest(typed: str, keys: Sequence[str] = SETTINGS) -> list[Choice]:
    """The best value of each of the best settings. A rare word counts for more, and so does one in a name or label."""
    from rapidfuzz import fuzz, process  # only a mistake pays for it

    choices, rarity = _index()
    meanings = []  # of each typed word: our words, and how well each fits
    for word in _words(typed[:200]):
        alike = process.extract(word, list(rarity), scorer=fuzz.ratio, score_cutoff=_ALIKE)
        same = [_stem(ours) for ours, theirs in synonyms()["words"].items() if word in _words(theirs)]
        meanings.append({known: (likeness / 100) ** 2 for known, likeness, _ in alike} | dict.fromkeys(same, 1.0))

    def score(choice: Choice) -> float:
        weights, name = choices[choice], _words(choice.key)
        fits = ([weights[w] * rarity[w] * each[w] for w in each.keys() & weights.keys()] for each in meanings)
        found = [max(each) for each in fits if each]
        if len(found) == 1 and not all(meanings):  # one word in common, beside one that no setting has
            return 0.0
        total = sum(found)
        named = sum(any(word in each for each in meanings) for word in name) / len(name)
        return float(total * (1 + named**2 / 2) / len(weights) ** 0.2)

    scores = {choice: score(choice) for choice in choices}
    best: dict[str, Choice] = {}
    for choice in sorted(scores, key=lambda choice: -scores[choice]):
        if scores[choice] > max(scores.values()) * 0.4 and choice.key in keys:
            best.setdefault(choice.key, choice)
    return list(best.values())[:_GUESSES]


def _with_value(choice: Choice, typed: object) -> Choice:
    """The typed value, where it fits. A yes or a no answers the user's own words, which may be the other way round."""
    with suppress(ValueError):
        if typed is not None and read_word(typed) not in ("none", "true", "yes", "on"):
            return choice._replace(value=check_field(Settings, choice.key, typed))
    return choice


def usual_values(key: str) -> list[object]:
    """The neutral one comes last."""
    return [*alternatives(Settings(), key), NEUTRAL[key]]


@cache
def _index() -> tuple[dict[Choice, dict[str, float]], dict[str, float]]:
    """The weight of each word in each choice, and how rare the word is among the settings."""
    choices: dict[Choice, dict[str, float]] = {}
    users = Counter[str]()
    for key in SETTINGS:
        told = dict.fromkeys(_words(Settings.model_fields[key].description or ""), 0.6)
        own = {
            choice: told | dict.fromkeys(_words(choice.label), 1.0) | dict.fromkeys(_words(key), 1.2)
            for choice in (Choice(key, value) for value in usual_values(key))
        }
        users.update({word for weights in own.values() for word in weights})
        choices |= own
    return choices, {word: math.log(1 + len(SETTINGS) / count) for word, count in users.items()}


@cache
def _words(text: str) -> Collection[str]:
    words = re.findall(r"[^\W_]+", as_word(text))
    return dict.fromkeys(_stem(_DIGITS.get(word, word)) for word in words if word not in _FILLERS)


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$", "", word)
