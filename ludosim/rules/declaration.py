"""What is declared of a setting beside its type: its neutral value, its words, and the values worth trying."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import Field

Label = str | Mapping[Any, str] | Callable[[Any], str]
Tries = Sequence[object] | Callable[[Any], Iterable[object]]


class Declared(NamedTuple):
    label: Label  # a change to a value, in plain words: a text with {}, a text for each value, or a function
    tries: Tries | None  # values that people play with, or a function of the rules; None for every labelled value


def setting(neutral: object, meaning: str, label: Label, tries: Tries | None = None, **bounds: Any) -> Any:
    """`neutral` is the value under which games are as they were before the setting existed. It never changes."""
    field = Field(neutral, description=meaning, json_schema_extra=_without_default, **bounds)
    field.metadata.append(Declared(label, tries))
    return field


def switch(meaning: str, on: str, off: str, neutral: bool = False) -> Any:
    return setting(neutral, meaning, {True: on, False: off})


def _without_default(schema: dict[str, Any]) -> None:
    """It would mislead: what a config leaves out comes from its preset."""
    schema.pop("default", None)
