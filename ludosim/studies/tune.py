"""`tune`: a strategy made to order, as weights that beat given opponents, or as the mistakes that give a win rate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from ludosim.analysis.comparison import estimate_json
from ludosim.analysis.estimates import ALPHA, Difference, Estimate, difference, rounded
from ludosim.analysis.measures import Completion
from ludosim.analysis.methods import win_rate
from ludosim.coach.coach import Coach
from ludosim.coach.search import NUDGES, Trials, climb
from ludosim.config.keys import default, read_name
from ludosim.config.writer import config_text
from ludosim.engine.job import Job
from ludosim.errors import InputError
from ludosim.experiment import Experiment, Variant
from ludosim.files import file_name, write_atomically
from ludosim.players.naming import BASE, MISTAKES
from ludosim.players.player import Player
from ludosim.players.roster import EXPERT, SENSIBLE, Definition, Roster, is_reserved
from ludosim.players.weights import lost_to_rounding
from ludosim.report.cautions import no_winner
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.folder import prove_writable
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.spelling import find_name, quote, read_share

SMALLEST_BUDGET = 1_000
DEFAULT_NAME, DEFAULT_FILE = "trained", "tuned"
_JUDGING_SHARE, _MOST_JUDGING_GAMES = 0.05, 500_000  # for each of the two that are judged
_GAMES_OF_A_TABLE, _FEWEST_STEPS = 8192, 40
_HALVINGS = 8  # of the range of mistakes


def default_budget(win_rate: object) -> int:
    return 30_000_000 if win_rate is None else 1_000_000


def check_budget(source: Experiment, argument: str) -> None:
    if source.games < SMALLEST_BUDGET:
        raise InputError(f"{argument} is the whole budget, and tuning needs at least {SMALLEST_BUDGET:,}. Try 10M.")


def judging_games(budget: int) -> int:
    return min(int(budget * _JUDGING_SHARE), _MOST_JUDGING_GAMES)


def read_opponents(source: Experiment, table: Table, argument: str, typed: object) -> tuple[str, ...]:
    """One for each other side."""
    others = source.named(argument, typed or SENSIBLE)
    if len(others) >= table.sides:
        raise InputError(f"{argument} lists {len(others)}, but there are {table.sides - 1} other sides.")
    return tuple(islice(cycle(others), table.sides - 1))


@dataclass(frozen=True)
class Contest:
    """A table at which one player after another meets the same rivals."""

    table: Table
    rivals: Sequence[Player]  # one for each other side
    seed: int
    workers: Workers
    observer: Observer

    def trials(self, tables: int, budget: int) -> Trials:
        games = max(budget // tables // self.table.players, 1) * self.table.players
        return Trials(self.table, games, tables, self.seed + 1, self.workers, self.observer)

    def judge(self, players: Mapping[str, Player], games: int) -> list[tuple[Estimate, Completion]]:
        """Each one's wins, in the same games, which no trial has seen."""
        table, found = self.table, []
        jobs = [
            Job(table, table.by_side([each, *self.rivals]), rotate=True, seed=self.seed) for each in players.values()
        ]
        for name, tally in zip(players, tally_jobs(jobs, games, self.workers, self.observer), strict=True):
            completion = Completion.of(tally)
            if completion.unfinished:
                self.observer.warn(
                    f"with {name}, {no_winner(completion, table.rules.max_rolls)}. They count as not won."
                )
            found.append((win_rate(tally, table, "wins_by_player", among="games"), completion))
        return found

    def find_mistakes(
        self, erring: Callable[[float], Player], wanted: float, budget: int, subject: str, name: str
    ) -> tuple[float, int]:
        """The mistakes with which the player of this name wins as wanted, and the games that the search played.

        It halves the range. The answer is read off a line through the last trials, to even out their luck.
        """
        trials = self.trials(_HALVINGS + 2, budget)

        def rate(mistakes: float) -> float:
            (result,) = trials.play([[erring(mistakes), *self.rivals]])
            return result.wins[0] / result.games

        tried = [(0.0, rate(0.0)), (1.0, rate(1.0))]
        least, most = sorted(wins for _, wins in tried)
        if not least <= wanted <= most:
            raise InputError(
                f"{subject} is out of reach: with mistakes, {quote(name)} wins "
                f"from {least:.1%} to {most:.1%} against these opponents. Give a rate in that range."
            )
        low, high, falls = 0.0, 1.0, tried[0][1] >= tried[1][1]
        for _ in range(_HALVINGS):
            tried.append((middle := (low + high) / 2, rate(middle)))
            low, high = (middle, high) if (tried[-1][1] > wanted) == falls else (low, middle)
        return _crossing(tried, wanted), trials.played


@dataclass(frozen=True)
class Tuned:
    """A new strategy beside the one that it began from, in the same fresh games, unfinished ones too."""

    name: str
    definition: Definition
    start: str
    opponents: tuple[str, ...]  # one for each other side
    wins: Estimate
    start_wins: Estimate
    completion: Completion
    start_completion: Completion
    games: int  # in all
    config: Path | None = None

    @property
    def stalls(self) -> bool:
        return self.completion.stalls or self.start_completion.stalls

    @property
    def gain(self) -> Difference:
        return Difference() if self.stalls else difference(self.wins, self.start_wins)

    @property
    def is_clear(self) -> bool:
        return self.gain.p is not None and self.gain.p < ALPHA

    def json(self) -> dict[str, Any]:
        gain = self.gain
        beside = {
            "start_value": self.start_wins.value,
            "diff": gain.value,
            "diff_low": gain.low,
            "diff_high": gain.high,
        }
        return {
            "strategy": self.name,
            **(self.definition if BASE in self.definition else {"weights": self.definition}),
            "start": self.start,
            "against": list(self.opponents),
            **estimate_json(self.wins),
            **{key: rounded(number) for key, number in beside.items()},
            "unfinished": self.completion.unfinished,
            "start_unfinished": self.start_completion.unfinished,
            "games": self.games,
        }


class Tuning:
    def __init__(
        self,
        source: Experiment,
        picked: Variant,
        name: str | None,
        start: object,
        against: object,
        self_play: bool,
        win_rate: object,
        dashes: str,
    ) -> None:
        """Checks what was typed. `source.games` is the budget, and `dashes` is how an argument's name begins."""

        def argument(word: str) -> str:
            return dashes + word.replace("_", "-") if dashes else word

        for other, given in ("against", against), ("win_rate", win_rate):
            if self_play and given is not None:
                raise InputError(f"{argument('self_play')} and {argument(other)} contradict each other. Keep one.")
        self.source, self.picked, self.self_play, self._rate_argument = source, picked, self_play, argument("win_rate")
        (self.start,) = source.named(argument("start"), [start or (SENSIBLE if win_rate is None else EXPERT)])
        self.opponents = read_opponents(
            source, picked.table, argument("against"), [self.start] if self_play else against
        )
        self._named = [self.start, *self.opponents, *source.cross_check, source.skilled, *source.skill_against]
        self.name, self._file = (DEFAULT_NAME, DEFAULT_FILE) if name is None else (name, name)
        try:
            subject = "name"
            read_name(self.name)
            subject = "win_rate"
            self.win_rate = None if win_rate is None else read_share(win_rate)
        except ValueError as error:
            raise InputError(f"{argument(subject)} {error}") from None
        if is_reserved(self.name) or find_name(self.name, source.roster.only(self._named).definitions(self._named)):
            raise InputError(
                f"{argument('name')} cannot be {quote(self.name)}, which is another strategy's. Give a new one."
            )
        check_budget(source, argument("games"))
        if win_rate is None and source.roster.has_network(self.start, picked.table):
            raise InputError(
                f"{argument('start')} {quote(self.start)} is a network, with no weights to begin from. Try tuned."
            )

    def carry_out(self, folder: Path | None, workers: Workers, observer: Observer) -> Tuned:
        if folder:
            prove_writable(folder)
        table, budget, names = self.picked.table, self.source.games, [self.start, *self.opponents]
        roster = Coach(workers, observer).prepare(self.source.roster, ((name, table) for name in names))
        rivals = [roster.player(name, table) for name in self.opponents]
        contest, judging = Contest(table, rivals, self.source.seed, workers, observer), judging_games(budget)
        observer.expect_at_most(budget)
        search = self._find_weights if self.win_rate is None else self._find_mistakes
        definition, searched = search(roster, contest, budget - 2 * judging)

        roster = replace(roster, own={**roster.own, self.name: definition})
        players = {name: roster.player(name, table) for name in (self.name, self.start)}
        (wins, completion), (start_wins, start_completion) = contest.judge(players, judging)
        return Tuned(
            self.name,
            definition,
            self.start,
            self.opponents,
            wins,
            start_wins,
            completion,
            start_completion,
            searched + 2 * judging,
            folder and self._write_config(roster, folder),
        )

    def _find_weights(self, roster: Roster, contest: Contest, budget: int) -> tuple[Definition, int]:
        tables = NUDGES * (1 if self.self_play else 2)
        steps = max(budget // (tables * _GAMES_OF_A_TABLE), min(_FEWEST_STEPS, budget // (tables * 16)))
        trials, start = contest.trials(steps * tables, budget), roster.written(self.start, contest.table)
        weights = climb(trials, start or {}, steps, [] if self.self_play else contest.rivals)
        too_small = lost_to_rounding(weights)  # a config would refuse them
        return {feature: weight for feature, weight in weights.items() if feature not in too_small}, trials.played

    def _find_mistakes(self, roster: Roster, contest: Contest, budget: int) -> tuple[Definition, int]:
        def erring(mistakes: float) -> Player:
            own = {**roster.own, self.name: {BASE: self.start, MISTAKES: mistakes}}
            return replace(roster, own=own).player(self.name, contest.table)

        wanted = self.win_rate or 0.0
        subject = f"{self._rate_argument} {100 * wanted:g}%"
        mistakes, played = contest.find_mistakes(erring, wanted, budget, subject, self.start)
        return {BASE: self.start, MISTAKES: mistakes}, played

    def _write_config(self, roster: Roster, folder: Path) -> Path:
        """The table that it was judged at. An earlier result is never overwritten."""
        table = self.picked.table
        variant = Variant(self.picked.name, table, table.by_side([self.name, *self.opponents]), "rotate")
        plain_run = replace(self.source, name=self.name, games=default("games"), study="run", variants=(variant,))
        roster = roster.only([self.name, *self._named])
        text = config_text(replace(plain_run, roster=roster))
        paths = (folder / f"{file_name(self._file)}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == text.encode())
        write_atomically(path, text)
        return path


def _crossing(tried: Sequence[tuple[float, float]], wanted: float) -> float:
    """The mistakes at which the wins are as wanted: from the mean of the last trials, along the slope of the whole."""
    (_, flawless), (_, careless), *_ = tried
    last = tried[-_HALVINGS // 2 - 1 :]
    mistakes, wins = (sum(column) / len(last) for column in zip(*last, strict=True))
    return round(min(max(mistakes + (wanted - wins) / (careless - flawless or 1), 0), 1), 3)
