"""Where the command starts. It imports next to nothing until it can answer Ctrl-C."""

import _thread
import os
import signal
import time
from types import FrameType

from ludosim.cli import INTERRUPTED

_PAUSE_SECONDS, _MOST_PAUSES = 0.05, 20


class _Interrupts:
    """Holds Ctrl-C back during an import, which may lose it, and inside polars, which may panic over it."""

    def __init__(self) -> None:
        self.came = False
        self._pauses = 0

    def __call__(self, number: int, frame: FrameType | None) -> None:
        self.came = True
        while frame and not _is_fragile(frame):
            frame = frame.f_back
        if frame is None:
            raise KeyboardInterrupt
        self._pauses += 1
        if self._pauses > _MOST_PAUSES:
            os._exit(INTERRUPTED)  # every write is atomic, so this damages nothing
        _thread.start_new_thread(_interrupt_soon, (_thread.get_ident(),))


def _is_fragile(frame: FrameType) -> bool:
    is_import = frame.f_code.co_filename.startswith("<frozen importlib")
    return is_import or str(frame.f_globals.get("__name__")).startswith("polars.")


def _interrupt_soon(main_thread: int) -> None:
    time.sleep(_PAUSE_SECONDS)
    if hasattr(signal, "pthread_kill"):  # a real signal also ends a wait, such as for standard input
        signal.pthread_kill(main_thread, signal.SIGINT)
    else:
        _thread.interrupt_main()


def main() -> None:
    interrupts = _Interrupts()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it reads every installed package's entry points
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on the cores that play
    try:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job has it ignored
            signal.signal(signal.SIGINT, interrupts)
        from ludosim.cli import main as command_line

        command_line.main()
    except KeyboardInterrupt:
        os._exit(INTERRUPTED)
    except SystemExit:
        raise
    except BaseException:
        if interrupts.came:  # compiled code, such as pydantic's, wraps it in an error of its own
            os._exit(INTERRUPTED)
        raise


if __name__ == "__main__":
    main()
