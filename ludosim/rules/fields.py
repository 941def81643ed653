"""The types of values that users set, and the check of one value against a pydantic model's field."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ludosim.rules.declaration import Declared
from ludosim.spelling import (
    guess,
    join_words,
    quote,
    read_count,
    read_list,
    read_number,
    read_switch,
    read_word,
    suggest,
)

Count = Annotated[int, BeforeValidator(read_count)]
Number = Annotated[float, BeforeValidator(read_number)]
Switch = Annotated[bool, BeforeValidator(read_switch)]
WORD = BeforeValidator(read_word)
LIST = BeforeValidator(read_list)
SORTED_SET = AfterValidator(lambda items: tuple(sorted(set(items))))


def check_field(model: type[BaseModel], key: str, value: object) -> Any:
    """The clean value, or a ValueError whose text completes a sentence that begins with the key."""
    try:
        return _adapter(model, key).validate_python(value)
    except ValidationError as error:
        raise ValueError(_explain(error.errors()[0], model, key, value)) from None


def named_values(model: type[BaseModel], key: str) -> list[str]:
    """The words that a field accepts, however deep in its type they stand."""

    def words(annotation: object) -> list[str]:
        if get_origin(annotation) is Literal:
            return list(get_args(annotation))
        return [word for part in get_args(annotation) for word in words(part)]

    return words(model.model_fields[key].annotation)


@cache
def _adapter(model: type[BaseModel], key: str) -> TypeAdapter[Any]:
    return TypeAdapter(model.model_fields[key].rebuild_annotation())


def _explain(error: ErrorDetails, model: type[BaseModel], key: str, value: object) -> str:
    typed, context = quote(error["input"]), error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(context["error"])
        case "literal_error":
            labels: Any = next(
                (each.label for each in model.model_fields[key].metadata if isinstance(each, Declared)), 0
            )
            if isinstance(labels, Mapping) and not guess(typed, labels):
                offers = (f"{name} ({label})" for name, label in labels.items())
                return f"cannot be {quote(value)}. Write {join_words(offers, 'or')}."
            return f"cannot be {typed}. {suggest(typed, named_values(model, key))}"
        case "greater_than_equal":
            return f"must be at least {context['ge']:,}, not {typed}."
        case "less_than_equal":
            return f"must be at most {context['le']:,}, not {typed}."
        case "too_short":
            return "cannot be empty. List at least one value."
    return f"cannot be {typed}: {error['msg'].lower()}."
