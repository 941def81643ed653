"""Logs as spreadsheets and databases export them."""

import io
import json

import polars as pl
import pytest

from ludosim import InputError, limits
from ludosim.studies.review.reading import read_log

CLEAN = "game,player,name,roll,from,to\n7,1,Ana,6,0,1\n7,1,Ana,3 5,1,4\n7,1,Ana,,4,9\n7,2,José,2,,\n8,2,José,6,0,1\n"
FRAME = pl.read_csv(io.StringIO(CLEAN))
LINES = CLEAN.splitlines(keepends=True)
EXPORTED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs, from Excel": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "a mark": CLEAN.encode("utf-8-sig"),
    "another header": CLEAN.replace(LINES[0], " Game ,PLAYER, Name,Roll,From,To\n"),
    "a title": "Games, as of May; by player\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,\n"),
    "decimals": CLEAN.replace("7,1,Ana,6,0,1", "7.0,1.0,Ana,6.0,0.0,1.0"),
    "nulls": CLEAN.replace(",2,,", ",2,NULL,NaN"),
    "short rows": CLEAN.replace(",2,,", ",2"),
    "quotes": FRAME.write_csv(quote_style="always").replace("3 5", "[3, 5]"),
    "more columns": FRAME.with_columns(note=pl.lit("a,\nb")).with_row_index("").write_csv(),
    "joined files": "".join([*LINES[:5], LINES[0], LINES[5]]),
    "interleaved": "".join([*LINES[:2], LINES[5], *LINES[2:5]]),
    "a name once": CLEAN.replace("Ana,3", ",3").replace("é", "e\u0301", 1),
}


def meaning(log):
    return [(log.games[log.game[at]], log.names[log.name[at]], log.row(at)) for at in range(len(log.game))]


@pytest.mark.parametrize("way", EXPORTED)
def test_however_it_was_exported(config, way):
    assert meaning(read_log(config(EXPORTED[way], "log.csv"))) == meaning(read_log(FRAME))


def test_json_lines_and_parquet_and_a_logs_own_names(config, tmp_path):
    rows = [{key: value for key, value in row.items() if value is not None} for row in FRAME.to_dicts()]
    rows[0]["roll"], rows[1]["roll"] = 6, [3, 5]
    FRAME.with_columns(pl.col("roll").str.split(" ").cast(pl.List(int))).write_parquet(tmp_path / "log.parquet")
    renamed = read_log(FRAME.rename({"player": "Seat No", "name": "player"}), {"player": "seat_no", "name": "player"})
    logs = read_log(config("\n".join(map(json.dumps, rows)), "log.jsonl")), read_log(tmp_path / "log.parquet"), renamed
    assert list(map(meaning, logs)) == [meaning(read_log(FRAME))] * 3
    assert meaning(renamed)[1] == ("7", "Ana", (1, (3, 5), None, 1, None, 4))


def test_a_row_keeps_its_line_in_the_file(config):
    text = 'Title\n\ngame,player,roll,from,note\n1,1,6,0,"two\nlines"\n\n1,1,2,1,\n'
    assert read_log(config(text, "log.csv")).line.tolist() == [4, 7]


@pytest.mark.parametrize(
    "text, message",
    [
        (
            CLEAN.replace("roll", "die"),
            ":1: has no column roll. Its columns are: game, player, name, die, .*--columns roll=",
        ),
        (CLEAN.replace("to", "Roll"), "has the column roll twice"),
        (CLEAN.replace("3 5", "3,5"), ":3: has 7 cells"),
        (CLEAN.replace("3 5", "8"), ":3: roll must be the faces"),
        (CLEAN.replace("8,2", "8,0"), ":6: player must count from 1"),
        (CLEAN.replace("8,2", ",2"), ":6: game is empty"),
        (CLEAN.replace("6,0,1", "6,-1,1"), ":2: from cannot be -1"),
        (CLEAN.replace("6,0,1", "6,,1"), ":2: has a move's `to`, but no `from`"),
        (CLEAN.encode("cp1252"), ":5: is not plain text in UTF-8"),
        (LINES[0], "has no rolls"),
        ("", "has no column game"),
    ],
)
def test_a_mistake_gets_its_line_and_cure(config, text, message):
    with pytest.raises(InputError, match=message):
        read_log(config(text, "log.csv"))


@pytest.mark.parametrize("limit", ["LOG_ROWS", "LOG_BYTES"])
def test_past_a_limit_is_refused_before_any_row_is_read(config, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match="over the limit of 3"):
        read_log(config("not even a header\n" * 9, "log.csv"))
