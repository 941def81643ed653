"""`export`: the expert and its levels, as a JavaScript module for an app."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import cast

from ludosim.coach.coach import Coach
from ludosim.config.keys import read_name
from ludosim.errors import InputError
from ludosim.experiment import Experiment, Variant
from ludosim.players.expert import Expert
from ludosim.players.naming import MISTAKES
from ludosim.players.player import as_mistakes
from ludosim.players.roster import EXPERT, levels
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.spelling import quote, read_share
from ludosim.studies.export.bot import Bot, Level
from ludosim.studies.export.folder import claim_folder, write_folder
from ludosim.studies.tune import Contest, check_budget, judging_games, read_opponents

DEFAULT_GAMES = 1_000_000


class Export:
    def __init__(
        self,
        source: Experiment,
        picked: Variant,
        rates: Iterable[tuple[object, object]],
        strategy: object,
        against: object,
        dashes: str,
    ) -> None:
        """Checks what was typed. `source.games` is each level's budget, and `dashes` begins an argument's name."""
        self.source, self.table, self._level_argument = source, picked.table, "--level" if dashes else "level"
        (self.strategy,) = source.named(f"{dashes}strategy", [strategy or EXPERT])
        self.opponents = read_opponents(source, self.table, f"{dashes}against", against)
        check_budget(source, f"{dashes}games")
        subject, name = f"{dashes}strategy {quote(self.strategy)}", self.strategy
        if not source.roster.has_network(name, self.table):
            raise InputError(f"{subject} has no network to export. Give an expert, such as expert:practice=200k.")
        *_, lookahead, mistakes = cast(tuple[int, ...], source.roster.nature(name, self.table))
        if lookahead:
            raise InputError(f"{subject} looks ahead, which needs a rules engine. The module has none. Leave that out.")
        if mistakes:
            raise InputError(f"{subject} makes mistakes. Export the expert, and give a {self._level_argument}.")
        self.rates: dict[str, float] = {}
        for typed, rate in rates:
            try:
                subject = f"{self._level_argument}'s name"
                name = read_name(typed).strip()
                subject = f"{self._level_argument} {quote(name)}"
                if name in self.rates:
                    raise ValueError("is given twice. Keep one.")
                self.rates[name] = read_share(rate)
            except ValueError as error:
                raise InputError(f"{subject} {error}") from None

    def carry_out(self, folder: Path, workers: Workers, observer: Observer) -> Bot:
        claim_folder(folder)
        table, names = self.table, [self.strategy, *self.opponents]
        roster = Coach(workers, observer).prepare(self.source.roster, ((name, table) for name in names))
        expert, *rivals = (roster.player(name, table) for name in names)
        contest = Contest(table, rivals, self.source.seed, workers, observer)

        def erring(mistakes: float) -> Expert:
            return replace(cast(Expert, expert), mistakes=as_mistakes(mistakes))

        judging = 2 * judging_games(self.source.games)  # so the search has the same games as that of `tune`
        searching = self.source.games - judging
        observer.expect_at_most(searching * len(self.rates) + judging * (len(self.rates or levels()) + 1))
        mistakes = {} if self.rates else {name: level[MISTAKES] for name, level in levels().items()}
        for name, rate in self.rates.items():
            subject = f"{self._level_argument} {quote(name)}={100 * rate:g}%"
            mistakes[name], _ = contest.find_mistakes(erring, rate, searching, subject, self.strategy)
        mistakes.setdefault(EXPERT, 0.0)
        judged = contest.judge({name: erring(share) for name, share in mistakes.items()}, judging)
        found = [Level(name, share, wins) for (name, share), (wins, _) in zip(mistakes.items(), judged, strict=True)]
        bot = Bot(table, erring(0), self.strategy, self.opponents, found)
        write_folder(folder, bot)
        return bot
