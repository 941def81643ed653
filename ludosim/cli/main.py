"""The `ludosim` command: its list of commands, and how a failure becomes a message and an exit status."""

import errno
import gc
import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from ludosim.cli import (
    BAD_INPUT,
    FAILED,
    INTERRUPTED,
    bench,
    design,
    experiments,
    export,
    moves,
    playing,
    reference,
    review,
    starter,
    strategy,
)
from ludosim.cli.flags import with_flag_groups
from ludosim.cli.streams import prepare_streams, print_aside
from ludosim.errors import InputError, RunError
from ludosim.version import VERSION

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    experiments.run,
    starter.init,
    experiments.compare,
    experiments.effects,
    design.design,
    experiments.report,
    review.review,
    reference.rules,
    moves.moves,
    playing.play,
    playing.replay,
    reference.strategies,
    strategy.tournament,
    strategy.tune,
    export.export,
    bench.bench,
    starter.schema,
):
    app.command()(with_flag_groups(_command))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"ludosim {VERSION}")
        raise typer.Exit


@app.callback()
def ludosim(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Tells you what a Ludo rule does to the game, from millions of self-play games.

    \b
    Examples:
      ludosim init && ludosim run config.yaml
      ludosim compare ludo ludo:dice=2
    """


def exit_status(arguments: list[str]) -> int:
    try:
        try:
            app(arguments, prog_name="ludosim")
        except RuntimeError:  # polars needs it too, is imported first, and does not say so plainly
            from ludosim.engine.cpu import check_executable_memory

            check_executable_memory()
            raise
        finally:
            sys.stdout.flush()
    except SystemExit as stop:  # typer's way out, for success, usage errors and Ctrl-C alike
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (InputError, RunError) as error:
        print_aside(str(error))
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    except OSError as error:
        if not _is_closed_pipe(error):
            held = isinstance(error, PermissionError)
            cure = "Close it if another program has it open, or else allow writing" if held else "Mend that"
            print_aside(
                f"{error.filename or 'The output'}: cannot be written: {error.strerror}. {cure}, and run again."
            )
        return FAILED
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """The reader has seen enough, as `head` does. Windows calls that an invalid argument."""
    return isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and error.filename is None)


def main() -> None:
    # Imports make objects that live to the end. Searching them for garbage, also at exit, slows a short run.
    gc.set_threshold(50_000)
    prepare_streams()
    status = exit_status(sys.argv[1:])
    gc.freeze()
    if status in (INTERRUPTED, FAILED):
        # All is saved by now. A normal exit would wait for a compile or a lost cluster, or flush a broken pipe.
        with suppress(OSError):
            sys.stderr.flush()
        os._exit(status)
    sys.exit(status)
