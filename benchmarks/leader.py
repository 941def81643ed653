"""The ten-line bot of the manual, in a file that imports nothing else of the benchmarks."""

from typing import Any

import numpy as np


def leader(decisions: Any) -> Any:
    return np.where(decisions.legal, decisions.origin.astype(int), -1).argmax(axis=1)
