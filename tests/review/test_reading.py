"""Logs as spreadsheets and databases export them."""

import gzip
import io
import json
import uuid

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
    "spaces and quotes": FRAME.write_csv(quote_style="always").replace('","', '", "'),
    "a roll of strings": CLEAN.replace("3 5", '"[""3"",""5""]"'),
    "gzip": gzip.compress(CLEAN.encode()),
    "a JSON array": json.dumps(FRAME.to_dicts(), indent=1),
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
        (CLEAN.replace("3 5", "3,5"), ":3: has more cells than the header's 6"),
        (CLEAN.replace("3 5", "8"), ":3: roll must be the faces"),
        (CLEAN + LINES[5] * 9 + "8,#REF!,,2", ":16: player must be a seat's number"),
        (CLEAN.replace("8,2", "8,"), ":6: player is empty"),
        (CLEAN.replace("Ana,3", '"Ana,3'), ":3: has a quote that is not closed"),
        (CLEAN.replace("Ana,3", 'An"a,3'), ":3: has a quote that is not closed"),
        (CLEAN.replace("Ana,3", '"Ana,3').replace("José,6", 'José",6'), ":3: has a quote that is not closed"),
        (gzip.compress(CLEAN.encode())[:-9], "cannot be read"),
        ('{"game": 1}\n[2]', ":2: is not a row of JSON"),
        (CLEAN.replace("8,2", ",2"), ":6: game is empty"),
        (CLEAN.replace("6,0,1", "6,base,1"), ":2: from must be a whole number"),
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
def test_a_limit_holds_after_decompression_and_before_any_row_is_read(config, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 300)
    with pytest.raises(InputError, match="over the limit of 300"):
        read_log(config(gzip.compress(b"not even a header\n" * 900), "log.csv.gz"))


@pytest.mark.parametrize("missing", ["NA", "null", "NaN", float("nan")])
def test_a_missing_name_is_no_person(missing):
    assert read_log(FRAME.with_columns(name=pl.lit(missing))).names == ["2", "1"]


@pytest.mark.parametrize("as_stored", [lambda name: name.bytes, lambda name: name])
def test_a_game_may_be_named_by_a_uuid(as_stored):
    names = [uuid.UUID(int=2**127 + game) for game in FRAME["game"]]
    assert read_log(FRAME.with_columns(game=pl.Series(map(as_stored, names)))).games == [str(names[0]), str(names[-1])]


def test_half_an_emoji_is_written_out(config):
    assert read_log(config('{"game":1,"player":1,"roll":2,"from":null,"name":"a\\ud83d"}', "a.json")).names == [
        "a\\ud83d"
    ]


def test_a_games_name_is_its_own_in_each_file(config):
    log = read_log([config(CLEAN, "june.csv"), config(CLEAN.replace("8,", "9,"), "july.csv")])
    assert [game[-10:] for game in log.games] == ["june.csv:7", "8", "july.csv:7", "9"]
