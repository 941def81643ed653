"""Over random configs, every number in a verdict is the value of the row that its sentence names.

The sentences are read as a reader would: by their words alone, against the rows of `--json`.
"""

import random
import re

import pytest

from ludosim.analysis.metrics import METRICS
from ludosim.studies import report_of
from tests.summaries import OLD_SKILL, outcome_of

NAMES = "Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"
NAME, N = rf"“({'|'.join(NAMES)})”", r"([-+]?\d[\d,]*(?:\.\d+)?%?)"
KINDS = {"random": "random", "sensible": "mixed", "“fast”": "fast"}
KIND = f"({'|'.join(KINDS)})"
CHANGES = [
    {"pieces": 2}, {"pieces": 1}, {"dice": 2}, {"players": 2}, {"entry_rolls": [1, 6]}, {"rounds": 15},
    {"places": "all"},
    {"pieces_to_win": 1}, {"handicap": {"pieces_out": 1}}, {"players": ["fast", "random", "random"]}, {"teams": True},
    {"first_player": "first_seat"}, {"must_capture": True}, {"players": ["mixed", "random"]}, {"arm_length": 5},
]  # fmt: skip
GOALS = [
    ("minutes_p90", "at most 17"), ("captures", "at least 3"), ("first_player_edge", "-20% to 20%"),
    ("skill_win_rate", "at least 35%"), ("rolls", "at most 150"), ("comeback_share", "at most 45%"),
]  # fmt: skip
# Each row that a sentence may name, by its words.
SAYINGS = {
    r"the first (?:mover|team) wins {}": ("win_by_order", "1"),
    r"(?:the last (?:mover|team) wins|and the last) {}": ("win_by_order", "last"),
    r"(?:with the handicap,|: player 1) wins {}": ("win_by_player", "1"),
    r"a sensible (?:player|team) wins {} against random (?:ones|players|teams)": ("skill_win_rate", None),
    r"moving first makes a win {} more likely": ("first_player_edge", None),
    r"typically {} minutes": ("minutes_median", None),
    **{rf"seat {at} wins {{}}": ("win_by_seat", str(at)) for at in range(1, 5)},
    **{rf"(?<!first )mover {at} wins {{}}": ("win_by_order", str(at)) for at in range(1, 5)},
    **{rf"{{}} as “{name}”": ("win_by_strategy", name) for name in KINDS.values()},
    **{
        re.sub(r"(\{\} \w+)s\b", r"\1s?", metric.saying).replace("PLAYER", "(?:player|team)"): (name, None)
        for name, metric in METRICS.items()
        if not metric.row and not metric.signed and "GOOD" not in metric.saying
    },
}


def random_config(rng):
    variants = {name: rng.choice(CHANGES) | rng.choice([{}, {"home_bonus": 5}]) for name in NAMES[: rng.randint(1, 6)]}
    goals = dict(rng.sample(GOALS, rng.choice([0, 0, 1, 2, 3])))
    goals |= rng.choice([{}, {}, {}, {"moves": "maximize"}])
    shared = {"rules": "ludo-28:pieces=3", "measures": "all", "skill": OLD_SKILL, "cross_check": ["fast", "mixed"]}
    return shared | {"variants": variants, "goals": goals, "games": rng.choice([300, 1500]), "seed": rng.randrange(99)}


class Reader:
    def __init__(self, config):
        self.config, self.report = config, report_of(outcome_of(**config))
        self.rows = {(row["variant"], row["metric"], row["of"]): row for row in self.report.json()}
        self.subject, self.checked = NAMES[0], 0

    def value(self, name, metric, of=None):
        return self.rows[name, metric, str(self.sides(name)) if of == "last" else of]["value"]

    def sides(self, name):
        return self.report.experiment.variant(name).table.sides

    def baseline(self, name):
        """The one that its differences are taken from."""
        row = self.rows[name, "rolls", None]
        return min(
            self.config["variants"], key=lambda other: abs(row["value"] - row["diff"] - self.value(other, "rolls"))
        )

    def under(self, name, strategy, metric, of=None):
        """From a plain run in which all play that strategy."""
        variant = self.report.experiment.variant(name)
        own = self.config["variants"][name] | {"players": [strategy] * len(variant.players)}
        plain = outcome_of(**self.config | {"variants": {name: own}, "measures": "basic", "goals": {}})
        return plain.comparison.baseline.rows(metric)[of].value

    def same(self, text, value):
        digits = text.replace(",", "").removesuffix("%")
        unit = (
            10.0 ** -len(digits.partition(".")[2]) if "." in digits else 10 ** (len(digits) - len(digits.rstrip("0")))
        )
        unit = (
            unit if abs(float(digits)) >= 100 or "." in digits else 10 if digits.endswith("0") and digits != "0" else 1
        )
        self.checked += 1
        assert abs(float(digits) - value * (100 if text.endswith("%") else 1)) <= unit / 2 + 1e-9, self.report.answer

    def read(self, sentence):
        """Checks each number that it understands, and blanks it. None may be left."""
        text = re.sub(r"makes a win (\S+) less likely", r"makes a win -\1 more likely", sentence)
        text = re.sub(r"\(goal: [^)]*\)", "", text)
        names = re.findall(rf"(?<!in place of ){NAME}", text)
        name = self.subject = names[0] if names else self.subject
        playing = re.match(rf"With {KIND} players", text)

        def own(metric, of=None):
            return self.under(name, KINDS[playing[1]], metric, of) if playing else self.value(name, metric, of)

        def take(pattern, *values):
            nonlocal text
            for found in re.finditer(pattern, text, re.IGNORECASE):
                numbers = [group for group in found.groups() if group and re.fullmatch(N, group)]
                for number, value in zip(numbers, values, strict=False):
                    self.same(number, value(found))
            text = re.sub(pattern, "", text, flags=re.IGNORECASE)

        def effect(metric, strategy, of=None):
            new, old = (self.under(each, strategy, metric, of) for each in (name, self.baseline(name)))
            return 100 * abs(new - old) if of else abs(new / old - 1)

        take(rf"{N} with {NAME}", lambda found: self.value(found[2], "win_by_player", "1"))
        take(rf"(?:where|each wins|luck alone gives) {N}", lambda _: 1 / self.sides(name))
        take(
            rf"games are {N} (?:longer|shorter)",
            lambda _: abs(own("minutes") / self.value(self.baseline(name), "minutes") - 1),
        )
        for saying, key in sorted(SAYINGS.items(), key=lambda entry: -len(entry[0])):
            pattern = rf"{saying.replace('{}', N)}(?:, (?:up|down) from {N})?"
            take(pattern, lambda _, key=key: own(*key), lambda _, key=key: self.value(self.baseline(name), *key))
        if re.search("(?i)who plays", text):
            metric = "rolls" if "length" in text else "captures" if "captures" in text else "win_by_order"
            of = "1" if metric == "win_by_order" else None
            take(rf"{N} (?:more|fewer)(?: rolls)? with {KIND}", lambda found: effect(metric, KINDS[found[2]]))
            take(rf"{N} (?:more|fewer) in 100 games with {KIND}", lambda found: effect(metric, KINDS[found[2]], of))
            take(rf"{N}(?: rolls| captures)? with {KIND}", lambda found: self.under(name, KINDS[found[2]], metric, of))
        take(rf"all {N} goals", lambda _: len(self.report.experiment.goals))
        # What is left are bounds and counts, which are no row's value.
        text = re.sub(rf"[Pp]layer 1|(?:within|under) {N}|and \d+ more|, of \d", "", text)
        assert not re.search(r"\d", text), sentence


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("batch", range(4))
def test_every_number_in_a_verdict_is_the_value_of_the_row_that_its_sentence_names(batch):
    checked = 0
    for seed in range(15 * batch, 15 * batch + 15):
        reader = Reader(random_config(random.Random(seed)))
        for sentence in reader.report.verdict():
            reader.read(sentence)
        checked += reader.checked
    assert checked > 60
