"""What is declared of a setting beside its type: its neutral value, its words, its checks and its doubts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import Field

Label = str | Mapping[Any, str] | Callable[[Any], str]
Tries = Sequence[object] | Callable[[Any], Iterable[object]]


class Declared(NamedTuple):
    """`needs` and `idle` are asked only of a setting that is not neutral."""

    label: Label  # a change to a value, in plain words: a text with {}, a text for each value, or a function
    tries: Tries | None  # values that people play with, or a function of the rules; None for every labelled value
    says: Mapping[Any, str] = {}  # the sentence for each value, unless `words.py` works it into another ...
    under: str = ""  # ... and its heading there
    needs: Callable[[Any], Mapping[str, object]] = lambda rules: {}  # what other settings must be, or it is an error
    idle: Callable[[Any], str | None] = lambda by: None  # from `doubts.Obstacles`, a setting that disables it


def setting(neutral: object, meaning: str, label: Label, tries: Tries | None = None, **more: Any) -> Any:
    """`neutral` is the value under which games are as they were before the setting existed. It never changes.

    `more` has the other fields of `Declared`, and the bounds `ge` and `le`.
    """
    bounds = {end: more.pop(end) for end in ("ge", "le") if end in more}
    field = Field(neutral, description=meaning, json_schema_extra=_without_default, **bounds)
    field.metadata.append(Declared(label, tries, **more))
    return field


def switch(meaning: str, on: str, off: str, neutral: bool = False, **more: Any) -> Any:
    return setting(neutral, meaning, {True: on, False: off}, **more)


def _without_default(schema: dict[str, Any]) -> None:
    """It would mislead: what a config leaves out comes from its preset."""
    schema.pop("default", None)
