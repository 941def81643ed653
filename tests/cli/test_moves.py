import json
import subprocess

import pytest

from ludosim import limits
from tests.processes import command
from tests.tables import CASES, read_cases

GOOD = {"rules": "ludo", "position": "0,0,0,0/0,0,0,0", "player": 1, "dice": [1]}
NO_MOVES = {"moves": [], "may_pass": False}


def answers(done):
    return [json.loads(line) for line in done.out.splitlines()]


@pytest.mark.parametrize("name, count", [("named-moves.jsonl", 151), ("random-moves.jsonl", 1600)])
def test_every_case_passes_through_batch(cli, name, count):
    done, cases = cli("moves", "--batch", CASES / name), read_cases(name)
    assert (done.status, len(cases)) == (0, count)
    assert answers(done) == [{"moves": case["moves"], "may_pass": case["may_pass"]} for case in cases]


@pytest.mark.parametrize(
    "line, message",
    [
        ("{", "not valid JSON"),
        ("[" * 60_000, "not valid JSON"),
        ("[1]", "must be a JSON object"),
        ('{"player": 1, "player": 2}', "duplicate key"),
        ("x" * (3 * limits.BATCH_LINE_BYTES), "over the limit"),
        *(
            (json.dumps(GOOD | change), message)
            for change, message in [
                ({"die": 1}, "Did you mean dice?"),
                ({"bonus": 20}, "either dice or bonus"),
                ({"dice": [1, 2]}, "the rules have dice: 1"),
                ({"dice": [True]}, "whole number"),
                ({"player": 3}, "player must be from 1 to 2"),
                ({"seats": [1, 5]}, "does not fit arms"),
                ({"rules": {"dice": 5}}, "at most 2"),
                ({"rules": 7}, "rules must be"),
                ({"position": 7}, "Write each piece's progress"),
                ({"position": "0,0,0/0,0,0,0"}, "List exactly 4"),
                ({"position": "0,0,0,58/0,0,0,0"}, "from 0 (the yard) to 57"),
                ({"position": "0,0,5,5/0,0,0,0"}, "square_holds: one_per_color"),
                ({"position": "0,0,5,5/0,0,0,39", "rules": "parchis"}, "square_holds: two"),
                ({"position": "57,57,57,57/0,0,0,0"}, "already won"),
            ]
        ),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_line_gets_an_error_and_the_others_their_answers(cli, config, line, message):
    done = cli("moves", "--batch", config(f"{json.dumps(GOOD)}\n{line}\n{json.dumps(GOOD)}", "lines.jsonl"))
    first, bad, last = answers(done)
    assert (done.status, first, last) == (2, NO_MOVES, NO_MOVES)
    assert list(bad) == ["error"] and message in bad["error"] and "lines.jsonl:2: " in done.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_saved_on_windows(cli, config, encoding):
    line = json.dumps(GOOD | {"rules": "Parchís"}, ensure_ascii=False)
    assert answers(cli("moves", "--batch", config(f"{line}\r\n\r\n{line}\r\n".encode(encoding)))) == [NO_MOVES] * 2


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_batch_in_an_encoding_that_could_be_several_is_refused(cli, config, encoding):
    done = cli("moves", "--batch", config(json.dumps(GOOD | {"rules": "Parchís"}, ensure_ascii=False).encode(encoding)))
    assert done.status == 2 and ":1: this is not plain text in UTF-8. Save it as UTF-8." in done.err


def test_standard_input_is_answered_line_by_line():
    with subprocess.Popen(command("moves", "--batch", "-"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            process.stdin.write(json.dumps(GOOD).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == NO_MOVES


def test_a_person_is_told_why_the_other_pieces_cannot_move(cli):
    told = cli("moves", "parchis", "--position", "0,10,10,36/0,0,4,4", "--player", 1, "--dice", 6).prose
    assert "With the 6: from 10 to 16." in told
    assert "from 36: blockade on 38." in told and "from the yard: only a 5 enters." in told
    assert (
        "from 20: a 6 must open the blockade."
        in cli("moves", "parchis", "--position", "0,10,10,20/0,0,4,4", "--dice", 6).prose
    )


def test_seats_decide_who_meets_whom(cli):
    asked = "moves", "--position", "0,0,0,15/0,0,0,4", "--dice", 2, "--json"
    assert [cli(*asked, *seats).json["moves"][0]["captures"] for seats in ([], ["--seats", "1,2"])] == [0, 1]


def test_playouts_give_chances_that_can_be_worked_out(cli):
    # Moved or not, each then needs one face of six, and the opponent rolls first: 5 in 11. Moving the 2 wins at once.
    asked = "moves", "ludo:pieces=1", "--position", "55/56", "--playouts", "100k", "--json"
    answer = cli(*asked, "--dice", 1).json
    for choice in answer["moves"][0], answer["pass"]:
        assert choice["n"] == 100_000 and choice["low"] < 5 / 11 < choice["high"]
    assert cli(*asked, "--dice", 2).json["moves"][0]["win"] == 1


def test_playouts_keep_the_extra_roll_of_a_six(cli):
    asked = "moves", "ludo-british:pieces=1", "--position", "50/56", "--dice", 6, "--playouts", "200k"
    # Both then need a 1, and whoever rolls first has the better chance.
    assert cli(*asked, "--json").json["moves"][0]["low"] > 0.5
    assert "third six" in cli(*asked, "--sixes-before", 2).err


def test_playouts_name_the_best_move(cli):
    told = cli("moves", "--position", "0,0,9,18/0,0,0,46", "--dice", 2, "--playouts", "20k").prose
    assert "The 2 from 18 to 20 is best." in told


@pytest.mark.parametrize(
    "rules, position, dice, told",
    [
        ("ludo-indian:stacks_on=safe,stretch", "0,0,3,5/0,0,0,0", "2", "stack only on safe squares and in the stretch"),
        ("ludo-indian:pair_landing=forbidden", "0,0,0,4/0,0,32,32", "2", "a protected piece is on 6"),
        ("ludo:dice=2:lone_piece=sums", "0,0,0,27/0,0,0,4", "3,3", "a lone piece plays both dice as one move of 6"),
        ("ludo-28:overshoot=bounce", "0,0,0,30/0,0,0,0", "5", "5 is too far: the end of the stretch is 2 away"),
        ("ludo-indian:stacks_on=safe", "0,0,3,3/0,0,0,0", "2", "on 3, a plain square, but stacks_on is safe. Move one"),
    ],
)
def test_a_rule_of_some_squares_or_pieces_gives_its_reason(cli, rules, position, dice, told):
    done = cli("moves", rules, "--position", position, "--dice", dice)
    assert told in " ".join((done.out + done.err).split())
