"""A stored game for each preset, and the signature. `make golden` writes them again."""

from ludosim.experiment.load import load_experiment
from ludosim.report.transcript import transcript_lines
from ludosim.rules.presets import presets
from ludosim.runs.replay import Replay
from ludosim.studies.bench import signature
from ludosim.version import BEHAVIOR
from tests.tables import ROOT

FOLDER = ROOT / "tests" / "golden"


def golden_game(preset):
    experiment, _ = load_experiment({"rules": preset, "players": ["mixed", "random", "fast", "aggressive"]})
    return "\n".join(transcript_lines(Replay(experiment.variants[0], seed=1, number=0))) + "\n"


def golden_signature():
    return f"behavior {BEHAVIOR}: {signature()}\n"


if __name__ == "__main__":
    for name in presets():
        (FOLDER / f"{name}.txt").write_bytes(golden_game(name).encode())
    (FOLDER / "signature.txt").write_bytes(golden_signature().encode())
