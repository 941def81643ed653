"""`bench`."""

from contextlib import ExitStack
from typing import Annotated

import typer

from ludosim.cli import flags
from ludosim.cli.loading import Overrides, load
from ludosim.cli.streams import print_json


def bench(
    games: Annotated[str | None, typer.Option(metavar="N", help="Games in each timing. Default: 200k.")] = None,
    seed: flags.Seed = None,
    threads: Annotated[int | None, typer.Option(metavar="N", help="Timed beside one. Default: all the cores.")] = None,
    scheduler: flags.Scheduler = None,
    as_json: flags.AsJson = False,
) -> None:
    """Measure this machine's speed on every preset.

    The signature is a digest of fixed games. It changes only when behavior does.

    \b
    Example:
      ludosim bench --games 1M
    """
    from ludosim.cli.progress import watched_pool
    from ludosim.console import make_console, print_paragraph, print_table
    from ludosim.engine.cpu import target_cpu
    from ludosim.studies.bench import DEFAULT_GAMES, measure, prepare_kernels, signature
    from ludosim.version import BEHAVIOR

    size = load({}, Overrides(games, seed), games=DEFAULT_GAMES)
    with ExitStack() as stack:
        everyone, observer = stack.enter_context(watched_pool(threads, scheduler))
        pools = [everyone] if everyone.threads == 1 else [stack.enter_context(watched_pool(1, None))[0], everyone]
        prepare_kernels(observer)
        signed = signature()
        speeds = measure(pools, size.games, size.seed, observer)
    cpu = target_cpu()
    if as_json:
        machine = {"signature": signed, "behavior_version": BEHAVIOR, "cpu": cpu.name, "lanes": cpu.lanes}
        print_json(machine | {"speeds": [speed._asdict() for speed in speeds]})
        return
    console = make_console()
    rows = [
        (
            s.rules,
            s.strategy,
            str(s.threads),
            f"{round(s.games_per_second, -3):,.0f}",
            f"{s.moves_per_second / 1e6:,.0f}M",
        )
        for s in speeds
    ]
    print_table(console, ["Rules", "Players", "Threads", "Games/s", "Moves/s"], rows, words=2)
    console.print()
    print_paragraph(console, f"Kernel: {cpu.name}, {cpu.lanes} lanes. Behavior version {BEHAVIOR}.")
    print_paragraph(console, f"Signature: {signed}")
