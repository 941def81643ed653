"""What to tell someone whose file is not valid YAML."""

import re

from yaml import YAMLError

from ludosim import limits
from ludosim.errors import InputError, Origin

TOO_DEEP = f"the nesting is over the limit of {limits.NESTING} levels. Flatten it."
_CURES = (
    (r"^\s*[\w -]+=", "Write key: value, not key = value."),
    (r"^\s*[\w -]+:[^\s]", "Put a space after the colon."),
    (r"^\s*(?:[\w -]+:\s+)?[@`%*&!|>]", "Put quotes around text that starts with a symbol."),
    (r"^[^#{\[]*: [^#{\[]*:( |$)", "Put quotes around text that holds a colon, or start a new line for each key."),
)


class Malformed(InputError):
    """Not YAML, as opposed to over a limit."""


def explained(error: YAMLError, text: str, source: str) -> Malformed:
    lines = text.split("\n")
    mark, opened = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    if mark is None:
        line = text.encode().count(b"\n", 0, getattr(error, "position", 0)) + 1
        return Malformed(Origin(source, line).prefix("has a control character. Remove it."))
    context, problem = getattr(error, "context", None) or "", getattr(error, "problem", "it cannot be read")
    if "nesting depth" in problem:  # libyaml looks ahead, and may meet its own limit before ours shows
        return Malformed(Origin(source, mark.line + 1).prefix(TOO_DEEP))
    unclosed = opened is not None and ("flow" in context or "quoted" in context or "simple key" in context)
    number = min((opened if unclosed and opened else mark).line, len(lines) - 1)
    cure = "Close the quote or bracket that opens here." if unclosed else "Line it up with the keys beside it."
    if "escape" in problem or "hexdecimal" in problem:
        cure = "Double the backslash, or use single quotes."
    elif "flow" in context and _is_balanced(lines[number]):
        cure = "Put a comma between entries, and quotes around text that holds a bracket or a colon and a space."
    else:
        # A line with no proper key runs on into the next, where the parser first notices.
        for suspect in number, max(number - 1, 0):
            if known := next((cure for form, cure in _CURES if re.search(form, lines[suspect][:999])), None):
                number, cure = suspect, known
                break
    return Malformed(Origin(source, number + 1).prefix(f"this is not valid YAML ({problem}). {cure}"))


def _is_balanced(line: str) -> bool:
    opened = line.count("["), line.count("{")
    return any(opened) and opened == (line.count("]"), line.count("}"))
