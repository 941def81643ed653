"""A YAML or JSON file as a tree of nodes.

It is composed but not loaded. So every scalar stays as typed (`no`, `1.000`), and every value has its line.
"""

import json
import re
from pathlib import Path
from typing import Any, NoReturn

import yaml
from yaml.composer import Composer
from yaml.cyaml import CParser
from yaml.resolver import BaseResolver

from ludosim import limits
from ludosim.config.tree import Node, Remarks
from ludosim.errors import InputError, Origin
from ludosim.files import text_of
from ludosim.spelling import as_word, quote

_NULLS = ("", "~", "null", "Null", "NULL")
_TOO_DEEP = f"the nesting is over the limit of {limits.NESTING} levels. Flatten it."
_SLASHES = "// does not begin a comment here. Write # in its place, or put quotes around the text."
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f]")  # as web pages have them
_CURLY = re.compile("[“”„«]([^“”„«»]*)[“”»]|[‘’‚]([^‘’‚]*)[‘’]")
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
# The first that fits a line at a syntax error is the likeliest cause.
_CURES = (
    (r"^\s*```", "Remove this code fence, and the one that closes it."),
    (r"(^|\s)//", _SLASHES),
    (r"^\s*[\w -]+=", "Write key: value, not key = value."),
    (r"^\s*[\w -]+:[^\s]|\w:[,\[\]{}]", "Put a space after the colon."),
    (r":\s+>=? ?[-+.\d]", "Write at least 4, or put quotes around it: '>= 4'."),
    (r"(^\s*|[:,\[{]\s*)[“„«‘]", "Use straight quotes."),
    (r"^\s*(?:[\w -]+:\s+)?[@`%*&!|>]", "Put quotes around text that starts with a symbol."),
    (r"^[^#{\[]*: [^#{\[]*:( |$)", "Put quotes around text that holds a colon, or start a new line for each key."),
)


class _Composer(Composer, CParser, BaseResolver):  # type: ignore[misc]
    """libyaml's parser is 30 times as fast as Python's, but its composer can overflow the stack."""

    def __init__(self, text: str) -> None:
        CParser.__init__(self, text)
        Composer.__init__(self)
        BaseResolver.__init__(self)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the path, or make one with: ludosim init") from None
    except (OSError, ValueError) as error:
        reason = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise InputError(f"{path}: cannot be read: {reason}. Give a YAML or JSON file.") from None
    if len(content) > limits.FILE_BYTES:
        raise InputError(f"{path}: is over the limit of {limits.FILE_BYTES:,} bytes. Use a sweep, or split it up.")
    return text_of(content, str(path))


def parse(text: str, source: str, remarks: Remarks) -> Node:
    if text.startswith("{"):  # JSON writes an emoji as two escapes, which YAML does not allow
        text = _SURROGATE_PAIR.sub(lambda found: json.loads(f'"{found[0]}"'), text)
    text = _ODD_SPACES.sub(" ", text)
    text = re.sub(r"(?:^[ \t-].*\n?|^#.*\n|^\n)+", lambda block: _untabbed(block, source), text, flags=re.MULTILINE)
    builder = _Builder(source, remarks)
    try:
        documents = [builder.node(document, 0) for document in yaml.compose_all(text, _Composer)]
    except RecursionError:
        _refuse(Origin(source), _TOO_DEEP)
    except yaml.YAMLError as error:
        line, message = _explained(error, text)
        _refuse(Origin(source, line + 1), message)
    filled = [node for node in documents if node.value is not None]
    if not filled:
        _refuse(Origin(source), "is empty. Write at least `rules: ludo`, or start from: ludosim init")
    if len(filled) > 1:
        _refuse(filled[1].origin, "a second document starts here. Remove the --- before it.")
    return filled[0]


def _untabbed(block: re.Match[str], source: str) -> str:
    """The lines under one top-level key. Among spaces, a tab has a plain meaning only where nothing nests."""
    tabbed = re.search(r"^[ \t-]*\t[ \t]*[^\s#]", block[0], re.MULTILINE)
    if not tabbed:
        return block[0]
    widths = {len(margin) for margin in re.findall(r"^( +)[^\s#]", block[0], re.MULTILINE)}
    nests = len(widths) > 1 or re.search(r":\s*(#.*)?$", block[0], re.MULTILINE)
    if widths and nests and re.search(r"^ *\t", block[0], re.MULTILINE) and not block.string.startswith("{"):
        line = block.string.count("\n", 0, block.start() + tabbed.start()) + 1
        _refuse(Origin(source, line), "tabs and spaces are mixed, so the meaning depends on a tab's width. Use spaces.")
    width = min(widths, default=2)
    return re.sub(r"^[ \t-]+", lambda margin: margin[0].expandtabs(width), block[0], flags=re.MULTILINE)


class _Builder:
    def __init__(self, source: str, remarks: Remarks) -> None:
        self.source, self.remarks = source, remarks
        self.values = 0
        self.joint = -1  # where a scalar would start if only a comma parted it from the last unquoted one

    def node(self, composed: Any, depth: int) -> Node:
        origin = Origin(self.source, composed.start_mark.line + 1)
        self.values += 1
        if depth > limits.NESTING:
            _refuse(origin, _TOO_DEEP)
        if self.values > limits.VALUES:
            _refuse(origin, f"with its aliases expanded, the file is over the limit of {limits.VALUES:,} values.")
        if not composed.tag.startswith("tag:yaml.org,2002:") or "python" in composed.tag:
            self.remarks.mistake(origin, f"the tag {quote(composed.tag)} means nothing here. Remove it, or use quotes.")
        if isinstance(composed, yaml.MappingNode):
            return Node(self._mapping(composed, depth + 1), origin)
        if isinstance(composed, yaml.SequenceNode):
            return Node([self.node(item, depth + 1) for item in composed.value], origin)
        is_joined = not composed.style and composed.start_mark.index == self.joint
        self.joint = -1 if composed.style else composed.end_mark.index + 1
        return Node(composed.value if composed.style else _unquoted(composed.value, origin), origin, is_joined)

    def _mapping(self, composed: Any, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for typed, value in composed.value:
            key = self.node(typed, depth)
            if isinstance(key.value, dict | list):
                _refuse(key.origin, "a key must be plain text. Put quotes around a name that starts with [ or {.")
            name, node = key.value or typed.value, key._replace(value=self.node(value, depth).value)
            if name == "<<" and not typed.style:
                sections = node.value if isinstance(node.value, list) else [node]
                if not all(isinstance(section.value, dict) for section in sections):
                    _refuse(node.origin, "<< merges sections only. Give it an alias of one, such as <<: *base.")
                merged = {key: entry for each in reversed(sections) for key, entry in each.value.items()} | merged
            elif (first := entries.setdefault(name, node)) is not node:
                message = f"{quote(name)} is a duplicate of the key on line {first.origin.line}. Keep one."
                self.remarks.mistake(node.origin, message)
        overridden = set(map(as_word, entries)) if merged else set()
        return {key: node for key, node in merged.items() if as_word(key) not in overridden} | entries


def _unquoted(text: str, origin: Origin) -> str | None:
    if re.search(r"(^|\s)//", text):
        _refuse(origin, _SLASHES)
    if curly := _CURLY.fullmatch(text):
        return curly[1] or curly[2] or ""
    if re.fullmatch("[“„«‘][^“”»’]*", text):
        _refuse(origin, "curly quotes cannot hold a comma or a # together with the rest. Use straight quotes.")
    return None if text in _NULLS else text


def _explained(error: Any, text: str) -> tuple[int, str]:
    """The line to mend, from 0, and what to tell someone whose file is not valid YAML."""
    if not isinstance(error, yaml.MarkedYAMLError):
        return text.encode().count(b"\n", 0, error.position), "has a control character. Remove it."
    lines, context, problem = text.split("\n"), error.context or "", error.problem
    unclosed = error.context_mark and any(kind in context for kind in ("flow", "quoted", "simple key"))
    number = min((error.context_mark if unclosed else error.problem_mark).line, len(lines) - 1)
    cure = "Close the quote or bracket that opens here." if unclosed else "Line it up with the keys beside it."
    brackets = [lines[number].count(bracket) for bracket in "[{]}"]
    # A line with no proper key runs on into the next, where the parser first notices.
    suspects = number, max(number - 1, 0), *range(number, min(error.problem_mark.line, len(lines)))[:99]
    known = [(at, cure) for form, cure in _CURES for at in suspects if re.search(form, lines[at][:999])]
    if "nesting depth" in problem:  # libyaml may meet its own limit before ours shows
        return number, _TOO_DEEP
    if "alias" in problem or "anchor" in context:
        cure = "Give each anchor its own name, as &base, before any *base."
    elif "escape" in problem or "hexdecimal" in problem:
        cure = "Double the backslash, or use single quotes."
    elif known:
        number, cure = known[0]
    elif "flow" in context and any(brackets) and brackets[:2] == brackets[2:]:
        cure = "Put a comma between entries, and quotes around text that holds a bracket or a colon and a space."
    return number, f"this is not valid YAML ({problem}). {cure}"


def _refuse(origin: Origin, message: str) -> NoReturn:
    raise InputError(origin.prefix(message)) from None
