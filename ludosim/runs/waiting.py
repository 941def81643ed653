"""Waiting for a call that cannot be interrupted, without going deaf to Ctrl-C or hanging with it."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

PATIENCE = 0.2  # seconds for which the main thread blocks at a time, so that it notices Ctrl-C on any system

Result = TypeVar("Result")


def wait_for(call: Callable[[], Result], seconds: float = math.inf) -> Result:
    """Runs it on a thread that is left behind after Ctrl-C or a TimeoutError."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    thread, deadline = threading.Thread(target=run, daemon=True), time.monotonic() + seconds
    thread.start()
    while not outcome.done() and time.monotonic() < deadline:
        thread.join(PATIENCE)
    return outcome.result(timeout=0)
