"""A stored game for each preset and for other rules, and the signature. `make golden` writes them again."""

import yaml

from ludosim.cli.transcript import transcript_lines
from ludosim.config.load import load_experiment
from ludosim.rules.presets import presets
from ludosim.studies.bench import signature
from ludosim.studies.replay import Replay
from ludosim.version import BEHAVIOR
from tests.tables import ROOT

FOLDER = ROOT / "tests" / "golden"
# What `expert` was for each preset, before it had a network. Stored runs must go on playing the same games with these.
PINNED = yaml.safe_load((FOLDER / "pinned.yaml").read_bytes())
STOCK = ["mixed", "random", "fast", "aggressive"]
GAMES = {preset: {"rules": preset, "players": STOCK} for preset in presets()} | {
    "must-capture": {"rules": "ludo-28:must_capture=true:entry_tries=3", "players": ["expert", "random"]},
    "bounce": {"rules": "ludo:arm_length=7:overshoot=bounce:jump_in_stretch=false", "players": ["expert", "defensive"]},
    "doubles": {"rules": "parchis:dice=2:extra_roll_on=doubles", "players": ["expert", "mixed", "random"]},
    "undo": {"rules": "ludo-28:three_sixes=undo:die_weights=1,1,1,1,1,3:pity_rolls=2", "players": ["mixed", "uniform"]},
    "teams": {"rules": "ludo-28:pieces=2:teams=true:finished_partner=helps", "players": STOCK},
    "places": {"rules": "ludo-28:pieces=2:places=all:overtaking=other_colors", "players": STOCK},
    "first-doubles": {
        "rules": "ludo:dice=2:extra_roll_on=first_doubles:entry_rolls=1,6",
        "players": ["expert", "fast"],
    },
}


def golden_game(name):
    pinned = {"expert": PINNED.get(GAMES[name]["rules"].partition(":")[0], {})}
    experiment, _ = load_experiment(GAMES[name] | {"seed": 1, "stock_weights": pinned})
    (variant,) = experiment.variants
    return "\n".join(transcript_lines(Replay(variant, experiment.job(variant), number=0))) + "\n"


def golden_signature():
    return f"behavior {BEHAVIOR}: {signature()}\n"


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_bytes(golden_game(name).encode())
    (FOLDER / "signature.txt").write_bytes(golden_signature().encode())
