"""Words, numbers, switches and lists as people type them.

Each `read_` function takes text or a Python value, and raises a ValueError that says how to mend it.
"""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import Any

_SPELLINGS = {"centre": "center", "colour": "color", "defence": "defense"}
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MULTIPLIERS = {"": 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "b": 10**9, "billion": 10**9}
_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?) ?([a-z]*)")
_GROUPED = re.compile(r"\d{1,3}([,' ])(?:\d{2,3}\1)*\d{3}|\d{1,3}(?:\.\d{3}){2,}")
_LONGEST_NUMBER = 60
_LONGEST_QUOTE = 60
_MOST_GUESSES = 3
_INVISIBLE = "\u200b\u2060\ufeff"  # these come along from web pages
# Controls and line breaks would steer a terminal, and direction overrides would reorder what follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def as_word(text: object) -> str:
    """The one spelling of a key or a named value: `Home Stretch` and `home-stretch` are `home_stretch`."""
    letters = unicodedata.normalize("NFKD", str(text)).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in _INVISIBLE)
    return "_".join(_SPELLINGS.get(part, part) for part in re.split(r"[\s_\-\u2010-\u2015]+", bare.strip()))


def find_name(typed: object, names: Iterable[str]) -> str | None:
    """The name that `typed` spells, if any."""
    known = list(names)
    if typed in known:
        return str(typed)
    word = as_word(typed)
    return next((name for name in known if as_word(name) == word), None)


def suggest(typed: object, names: Iterable[str]) -> str:
    """A sentence that offers what `typed` is another word for or a slip of, or else lists `names`."""
    known = list(names)
    return guess(typed, known) or f"Use one of: {', '.join(known)}."


def guess(typed: object, names: Iterable[str]) -> str | None:
    by_word = {as_word(name): name for name in names}
    word = as_word(str(typed)[:_LONGEST_QUOTE])
    if {"ludo", "parchis"} <= by_word.keys():
        for game in synonyms()["other_games"]:
            if _is_among(word, game["words"]):
                return str(game["answer"])
    for meaning, words in synonyms()["means"].items():
        if (known := by_word.get(as_word(meaning))) and _is_among(word, words):
            return f"Did you mean {known}?"
    if near := _near(word, list(by_word)):
        return f"Did you mean {join_words([by_word[each] for each in near], 'or')}?"
    return None


@cache
def synonyms() -> dict[str, Any]:
    import tomllib  # only a mistake pays for these
    from importlib.resources import files

    return tomllib.loads(files(__package__).joinpath("synonyms.toml").read_text("utf-8"))


@cache
def _stem(text: str) -> str:
    return re.sub(r"[\W_]", "", as_word(text)).removesuffix("s")


def _is_among(word: str, words: Iterable[str]) -> bool:
    return _stem(word) in map(_stem, words)


def _near(word: str, known: list[str]) -> list[str]:
    """The names that are the fewest slips away, or else those that hold all its parts. None, if many are."""
    from rapidfuzz.distance import OSA, Prefix  # only a mistake pays for it

    # Two slips need a long name and the right beginning, or ludo-swedish would be taken for ludo-danish.
    slips = {name: OSA.distance(word, name) for name in known if len(name) > 2}
    most = {name: 1 + (len(name) > 4 and Prefix.similarity(word, name) > name.find("_") + 1) for name in slips}
    near = [name for name, count in slips.items() if count == min(slips.values()) <= most[name]]
    near = near or [name for name in known if set(word.split("_")) <= set(name.split("_"))]
    return near if len(near) <= _MOST_GUESSES else []


def printable(text: str) -> str:
    """`text` with whatever a terminal would obey written out as an escape."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def quote(value: object) -> str:
    """A user's value, short and safe enough to repeat in a message."""
    if isinstance(value, list | tuple | dict):
        return "a section" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = "nothing" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...") or "nothing"


def join_words(words: Iterable[object], last: str = "and") -> str:
    *others, final = (str(word) for word in words)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _digits(value: object) -> str:
    return unicodedata.normalize("NFKC", quote(value)).strip().lower().replace("_", "").replace("\u2212", "-")


def _decimal(text: str) -> Decimal | None:
    found = _NUMBER.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    return Decimal(found[1]) * _MULTIPLIERS[found[2]] if found and found[2] in _MULTIPLIERS else None


def read_count(value: object) -> int:
    text = _digits(value).replace("\u2019", "'")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError(
            f"is {text}, which is ambiguous: a dot marks thousands in some countries and decimals in others. "
            f"Write {text.replace('.', '')} or {text.split('.')[0]}."
        )
    number = _decimal(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)
    if number is None or number != number.to_integral_value():
        raise ValueError(f"must be a whole number, not {quote(value)}.")
    return int(number)


def read_number(value: object) -> float:
    text = _digits(value)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"is {text}, which is ambiguous. Write {text.replace(',', '.')} or {text.replace(',', '')}.")
    if re.fullmatch(r"[+-]?\d+,\d+", text):
        raise ValueError(f"is {text}, but decimals follow a dot here. Write {text.replace(',', '.')}.")
    number = _decimal(text)
    if number is None or abs(number) > Decimal("1e300"):
        raise ValueError(f"must be a finite number, such as 2.5, not {quote(value)}.")
    return float(number)


def read_share(value: object) -> float:
    """From 0 to 1, typed so or as a percentage."""
    text = quote(value).strip()
    share = read_number(text.removesuffix("%").strip()) / (100 if text.endswith("%") else 1)
    if 1 < share <= 100 and not text.endswith("%"):
        raise ValueError(f"is {text}, but a share is at most 1. Write {text}% or {share / 100:g}.")
    if not 0 <= share <= 1:
        raise ValueError(f"must be from 0% to 100%, not {text}.")
    return float(f"{share:.12g}")


def read_switch(value: object) -> bool:
    word = as_word(quote(value))
    if word not in _SWITCHES:
        raise ValueError(f"must be true or false, not {quote(value)}.")
    return _SWITCHES[word]


def read_word(value: object) -> str:
    word = as_word(quote(value))
    return "none" if _SWITCHES.get(word) is False else word


def read_list(value: object) -> list[object]:
    """A list, a single value, or text such as `1, 6` and `1 6`."""
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if value is None:
        return []
    if not isinstance(value, str):
        return [value]
    text = value.strip().removeprefix("[").removesuffix("]").strip()
    if not text or read_word(text) == "none":
        return []
    separators = r"[,;\s]+" if re.fullmatch(r"[\d,;\s]+", text) else r"\s*[,;]\s*"
    return [item for item in re.split(separators, text) if item]
