"""The files of an exported bot."""

import json
from pathlib import Path

import jinja2

from ludosim.errors import InputError
from ludosim.files import UNFINISHED_SUFFIX, write_atomically
from ludosim.rules.ruleset import title_of_rules
from ludosim.rules.words import in_words
from ludosim.runs.folder import prove_writable
from ludosim.spelling import printable, quote
from ludosim.studies.export.bot import Bot
from ludosim.version import VERSION

DATA, VECTORS, MODULE = "bot.json", "vectors.jsonl", "bot.mjs"
_TEMPLATES = MODULE, "bot.d.mts", "README.md"
_LITTER = ".DS_Store", "Thumbs.db", "desktop.ini", UNFINISHED_SUFFIX


def claim_folder(folder: Path) -> None:
    """Refuses one that holds anything but an earlier export."""
    data = folder / DATA
    is_ours = data.is_file() and b'"ludosim":' in data.read_bytes()[:32]
    own = (DATA, VECTORS, *_TEMPLATES) if is_ours else ()
    for path in sorted(folder.glob("*")):
        if path.name not in own and not path.name.endswith(_LITTER):
            raise InputError(
                f"{printable(str(folder))}: holds other files, such as {quote(path.name)}. Give a new or empty folder."
            )
    prove_writable(folder)


def write_folder(folder: Path, bot: Bot) -> None:
    table, content, vectors = bot.table, bot.json(), list(bot.vectors())
    data = json.dumps(content, separators=(",", ":"))
    loader = jinja2.PackageLoader(__package__, "template")
    pages = jinja2.Environment(loader=loader, trim_blocks=True, keep_trailing_newline=True)
    pages.filters["json"] = json.dumps
    given = {
        "bot": content,
        "data": data,
        "version": VERSION,
        "title": title_of_rules(table.rules),
        "table": table,
        "rules": table.rules,
        "board": table.board,
        "words": in_words(table.rules),
        "level_lines": bot.level_lines(),
        "example": max(vectors[:20], key=lambda vector: len(vector["moments"]) == 3, default=None),
    }
    texts = {DATA: data + "\n", VECTORS: "".join(json.dumps(vector) + "\n" for vector in vectors)}
    texts |= {name: pages.get_template(name).render(given) for name in _TEMPLATES}
    for name, text in texts.items():  # the data first, by which a folder is known
        write_atomically(folder / name, text)
