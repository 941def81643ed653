"""The user's cache of what players have learned."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from ludosim.engine.practice import Practice
from ludosim.files import cache_folder, read_checked, write_checked
from ludosim.players.expert import Expert
from ludosim.players.roster import EXPERT, Lesson
from ludosim.rules.table import Table
from ludosim.version import BEHAVIOR

DEFAULT_PRACTICE = 20_000  # games
METHOD_VERSION = 7  # rises whenever practice would give another network, or tuning other weights


def games_of(lesson: Lesson) -> int:
    return lesson.practice or DEFAULT_PRACTICE


def file_of(lesson: Lesson) -> str:
    method = json.dumps([METHOD_VERSION, BEHAVIOR, games_of(lesson)])
    return f"{lesson.name}-{hashlib.sha256(method.encode()).hexdigest()[:8]}.bin"


def cached(lesson: Lesson) -> bytes | None:
    return read_checked(_folder() / file_of(lesson))


def add_to_cache(lesson: Lesson, content: bytes) -> None:
    with suppress(OSError):  # an unwritable cache costs the next run the learning, and nothing else
        write_checked(_folder() / file_of(lesson), content)


def stock_expert(table: Table) -> Expert:
    """From the cache, or else learned on this thread with no word of its progress."""
    lesson = Lesson(EXPERT, Table(table.rules, seats=table.seats))
    if not (network := cached(lesson)):
        network = Practice(lesson.table, games_of(lesson)).perform()
        add_to_cache(lesson, network)
    return Expert(network)


def _folder() -> Path:
    return cache_folder() / "players"
