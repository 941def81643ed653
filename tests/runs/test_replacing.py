"""A folder's config, summaries and page are of one run, whatever stops the next."""

import errno
import os
from pathlib import Path

import pytest

from ludosim import pipeline

RUN = "compare", "ludo-28", "--games", 50, "--set", "measures=basic", "--out", "run", "--no-report"


def visible():
    return {path.name: path.read_bytes() for path in Path("run").glob("[!.]*.*")}


@pytest.fixture
def earlier(cli):
    assert cli(*RUN).status == 0
    Path("run/report.html").write_text("the earlier page")
    return visible()


def hold_open(patch, name):
    """As Windows does for a spreadsheet."""

    def guarded(operation):
        def attempt(*paths, **options):
            if any(Path(path).name == name for path in paths):
                raise PermissionError(errno.EACCES, "Access is denied")
            return operation(*paths, **options)

        return attempt

    for operation in "rename", "replace", "unlink":
        patch.setattr(os, operation, guarded(getattr(os, operation)))


@pytest.mark.parametrize("name", ["summary.csv", "variants.csv", "report.html"])
@pytest.mark.parametrize("seed", [0, 1])
def test_a_file_that_is_held_open_stops_a_run_before_anything_changes(cli, earlier, monkeypatch, name, seed):
    with monkeypatch.context() as patch:
        hold_open(patch, name)
        refused = cli(*RUN, "--seed", seed)
    assert refused.status == 1 and name in refused.err and "such as a spreadsheet, close it" in refused.err
    assert visible() == earlier
    assert cli(*RUN, "--seed", seed).status == 0


@pytest.mark.parametrize("seed, report_stays", [(0, True), (1, False)])
def test_a_stopped_run_leaves_no_report_of_another_experiment(cli, earlier, monkeypatch, seed, report_stays):
    seen = {}

    def stop(*arguments):
        seen.update(visible())  # what a kill would leave, with no chance to tidy up
        raise KeyboardInterrupt

    monkeypatch.setattr(pipeline, "play_experiment", stop)
    assert cli(*RUN, "--seed", seed).status == 130
    assert f"seed: {seed}".encode() in seen["config.yaml"]
    assert set(seen) == (set(earlier) if report_stays else {"config.yaml", "manifest.json"})


def test_the_same_run_draws_its_page_again_only_if_a_part_is_missing(cli):
    command = "compare", "ludo-28", "--games", 50, "--set", "measures=basic", "--out", "x"
    cli(*command)
    Path("x/report.html").write_text("kept")
    assert cli(*command).status == 0 and Path("x/report.html").read_text() == "kept"
    Path("x/summary.csv").unlink()
    assert cli(*command).status == 0 and "<html" in Path("x/report.html").read_text("utf-8")
