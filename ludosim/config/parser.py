"""YAML text as a tree of nodes.

The tree is built from the parser's events, not by a loader. So every scalar stays as typed (`no`, `1.000`), every
value has its line, and a file that is over a limit is refused as soon as that shows.

The parser is PyYAML's libyaml, since those written in Python are 30 times as slow.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml
from yaml import events

from ludosim import limits
from ludosim.config.syntax import TOO_DEEP, Malformed, explained
from ludosim.config.text import space_after_colons
from ludosim.config.tree import Node, Remarks
from ludosim.errors import InputError, Origin
from ludosim.spelling import as_word, quote

_NULLS = ("", "~", "null", "Null", "NULL")
_MERGE = "<<"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_INDENT = re.compile(r"^(?=[ \t-])(?P<margin>[ \t]*)(?:-[ \t]+)*", re.MULTILINE)  # with a list's dashes
# YAML needs a ? before a key of over 1,024 characters, such as a sweep can make of a long name.
_LONG_KEY = re.compile(r'^  ("(?:\\.|[^"\\\n]){250,}+"|[\w-]{1000,}+):', re.MULTILINE)
# To YAML, the > of a goal such as `captures: >= 4` would begin a block of text.
_BARE_BOUND = re.compile(r"^( {1,99}[\w.]{1,99}: {1,99})(>=? ?[-+]?[\d.]{1,30} ?%?)(?=[ \t]*(?:#|$))", re.MULTILINE)
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)


def parse(text: str, source: str, remarks: Remarks) -> Node:
    # JSON writes an emoji as two escapes, which YAML does not allow.
    text = _SURROGATE_PAIR.sub(lambda found: json.loads(f'"{found[0]}"'), text)
    text = _LONG_KEY.sub(lambda key: f"  ? {key[1]}\n  :" if len(key[1].encode()) > 1000 else key[0], text)
    text = _BARE_BOUND.sub(r'\1"\2"', text)
    indents = list(_INDENT.finditer(text))
    tabbed = next((indent for indent in indents if "\t" in indent[0]), None)
    if tabbed is None or not any(" " in indent["margin"] for indent in indents):
        return _tree(_untabbed(text, 2) if tabbed else text, source, remarks)

    # Tabs beside spaces have a plain meaning if every usual tab width that parses gives the same tree.
    readings = []
    for width in 2, 4, 8:
        try:
            readings.append((_tree(_untabbed(text, width), source, Remarks()), width))
        except Malformed:
            continue
    if any(tree != readings[0][0] for tree, _ in readings):
        origin = Origin(source, text.count("\n", 0, tabbed.start()) + 1)
        raise InputError(
            origin.prefix("tabs and spaces are mixed, and the meaning depends on a tab's width. Use spaces.")
        )
    return _tree(_untabbed(text, readings[0][1] if readings else 2), source, remarks)


def _tree(text: str, source: str, remarks: Remarks) -> Node:
    try:
        return _Builder(text, source, remarks).document()
    except yaml.YAMLError as error:
        # libyaml refuses {a:, b:} and {a:{dice: 2}}, which are valid.
        if getattr(error, "problem", "") == "found unexpected ':'" and (spaced := space_after_colons(text)) != text:
            return _tree(spaced, source, remarks)
        raise explained(error, text, source) from None


def _untabbed(text: str, width: int) -> str:
    return _INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


class _Builder:
    def __init__(self, text: str, source: str, remarks: Remarks) -> None:
        self.source, self.remarks = source, remarks
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # each with its number of values and its height
        self.values = 0
        self.deepest = 0
        self.joint = -1  # where a scalar would start if only a comma parted it from the last unquoted one

    def document(self) -> Node:
        starts = (event for event in self.events if isinstance(event, events.DocumentStartEvent))
        documents = (self._node(next(self.events), 0) for _ in starts)
        filled = (node for node in documents if node.value is not None)
        first, second = next(filled, None), next(filled, None)
        if first is None:
            raise InputError(f"{self.source}: is empty. Write at least `rules: ludo`, or start from: ludosim init")
        if second is not None:
            raise InputError(second.origin.prefix("a second document starts here. Remove the --- before it."))
        return first

    def _node(self, event: Any, depth: int, key: str = "") -> Node:
        origin = Origin(self.source, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                _refuse(origin, f"*{quote(event.anchor)} has no finished anchor before it. Put &{event.anchor} there.")
            node, values, height = self.anchors[event.anchor]
            self._grow(origin, values, depth + height)
            return node

        values_before, deepest_outside, self.deepest = self.values, self.deepest, 0
        self._grow(origin, 1, depth)
        if (event.tag and not str(event.tag).startswith("tag:yaml.org,2002:")) or "python" in str(event.tag):
            self.remarks.mistake(origin, f"the tag {quote(event.tag)} means nothing here. Remove it, or use quotes.")
        if isinstance(event, events.MappingStartEvent):
            node = Node(self._mapping(depth, key), origin)
        elif isinstance(event, events.SequenceStartEvent):
            node = Node([self._node(item, depth + 1) for item in self._until(events.SequenceEndEvent)], origin)
        else:
            value = None if not event.style and event.value in _NULLS else event.value
            node = Node(value, origin, not event.style and event.start_mark.index == self.joint)
            self.joint = -1 if event.style else event.end_mark.index + 1
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - values_before, self.deepest - depth
        self.deepest = max(self.deepest, deepest_outside)
        return node

    def _mapping(self, depth: int, section: str) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        are_variants = depth == 1 and as_word(section) == "variants"
        for event in self._until(events.MappingEndEvent):
            key_node = self._node(event, depth + 1)
            if isinstance(key_node.value, dict | list):
                _refuse(key_node.origin, "a key must be plain text. Put quotes around a name that starts with [ or {.")
            key = key_node.value or getattr(event, "value", "")
            node = Node(self._node(next(self.events), depth + 1, key).value, key_node.origin, key_node.is_joined)
            if key == _MERGE and not getattr(event, "style", None):
                merged = self._merged(node) | merged
            elif key in entries:
                first = entries[key].origin.line
                self.remarks.mistake(node.origin, f"{quote(key)} is a duplicate of the key on line {first}. Keep one.")
            else:
                entries[key] = node
            if are_variants and len(entries) > limits.VARIANTS:
                _refuse(node.origin, f"variants is over the limit of {limits.VARIANTS:,}. Split the experiment up.")
        if not merged:
            return entries
        overridden = set(map(as_word, entries))
        return {key: node for key, node in merged.items() if as_word(key) not in overridden} | entries

    def _merged(self, node: Node) -> dict[str, Node]:
        sections = node.value if isinstance(node.value, list) else [node]
        if not all(isinstance(section.value, dict) for section in sections):
            _refuse(node.origin, "<< merges sections only. Give it an alias of one, such as <<: *base.")
        return {key: entry for section in reversed(sections) for key, entry in section.value.items()}

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _grow(self, origin: Origin, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            _refuse(origin, TOO_DEEP)
        if self.values > limits.VALUES:
            _refuse(
                origin, f"the file, with its aliases expanded, is over the limit of {limits.VALUES:,} values. Trim it."
            )


def _refuse(origin: Origin, message: str) -> NoReturn:
    raise InputError(origin.prefix(message))
