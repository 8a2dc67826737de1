"""Playing every entrant through the same deals, and ranking them."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from textwrap import fill

from cardkit.classroom.files import BadFile, Source, files_in
from cardkit.classroom.gradebook import FULL_MARKS, Gradebook, Marks, add_column, read_gradebook, write_csv
from cardkit.classroom.matching import owner_of_file
from cardkit.classroom.roster import Person, listing_of
from cardkit.classroom.tournament.entrant import Entrant, Fault, Limits, referees
from cardkit.coach.odds import DEAL_COUNT, wilson
from cardkit.coach.players import USUAL_OPPONENT, PlayerError, play_from_seat, players_of
from cardkit.coach.strategy import Player
from cardkit.errors import BadOption, quoted
from cardkit.game import Game, choose_options, choose_shuffle, new_game
from cardkit.own_games import game_files
from cardkit.registry import find_rules
from cardkit.rules.position import Position, scores_of, won_by
from cardkit.shuffle import Shuffled, secret_seed

NOT_A_SANDBOX = (
    "This runs the students' code with your own rights. It is not a sandbox: "
    "read the files first, or use a spare account or machine."
)
IMPORT = "    from cardkit.classroom import run_tournament\n"
MOST_RESTARTS = 3
"""A player that has to be stopped in this many games running loses the rest unplayed."""


@dataclass
class Standing:
    name: str
    games: int
    wins: int = 0
    points: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    used_coach: bool = False

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    @property
    def remarks(self) -> str:
        faults = [f"{text} (in {count} of {self.games})" for text, count in self.faults.most_common(2)]
        return "; ".join(["CALLS THE COACH"] * self.used_coach + faults)


@dataclass(frozen=True, repr=False)
class Leaderboard:
    standings: list[Standing]
    par: Standing
    """cardkit's own player, on the same deals."""

    def mark(self, standing: Standing) -> float:
        return round(FULL_MARKS * min(1.0, standing.wins / max(1, self.par.wins)), 1)

    def marks(self, people: Sequence[Person]) -> tuple[Marks, list[str]]:
        """Each student's mark, and the files that could not be given to exactly one student."""
        owners = {each.name: owner_of_file(each.name, people) for each in self.standings}
        claims = Counter(owners.values())
        marks = {
            owners[each.name]: self.mark(each) for each in self.standings if claims[owners[each.name]] == 1
        }
        strays = [name for name, owner in owners.items() if owner is None or claims[owner] > 1]
        return [(person, marks.get(at)) for at, person in enumerate(people)], strays

    def gradebook(self, source: Source, title: str | None = None, points: float | None = None) -> Gradebook:
        people = listing_of(read_gradebook(source, [each.name for each in self.standings])).people
        marks, strays = self.marks(list(people.values()))
        book = add_column(source, title or "Tournament", marks, points)
        return replace(book, unmatched=book.unmatched + strays)

    def records(self) -> list[dict[str, object]]:
        """A flat row for each player, best first, as `pandas.DataFrame` takes them."""
        return [
            {"player": each.name, "mark": self.mark(each), "wins": each.wins, "games": each.games}
            | dict(zip(("low", "high"), each.interval, strict=True))
            | {"mean_score": each.points / each.games, "used_coach": each.used_coach, "remarks": each.remarks}
            for each in self.standings
        ]

    def __iter__(self) -> Iterator[dict[str, object]]:
        return iter(self.records())

    def csv(self) -> bytes:
        head = ["Player", "Mark", "Wins", "Games", "Low %", "High %", "Mean score", "Remarks"]
        rows = [
            [each.name, self.mark(each), each.wins, each.games]
            + [round(100 * end, 1) for end in each.interval]
            + [round(each.points / each.games, 1), each.remarks]
            for each in self.standings
        ]
        return write_csv([head, *rows])

    def __repr__(self) -> str:
        rows = sorted([*self.standings, self.par], key=_rank)
        width = max(len(each.name) for each in rows)
        lines = [f"{'Player':{width}}   Wins   95% interval  Mean score   Mark"]
        for each in rows:
            low, high = each.interval
            mark = "" if each is self.par else f"{self.mark(each):g}"
            figures = f"{each.wins:6} {low:6.1%} to {high:6.1%} {each.points / each.games:9.1f} {mark:>6}"
            lines.append(f"{each.name:{width}} {figures}  {each.remarks}".rstrip())
        formula = f"Mark = 100 x wins / the wins of {self.par.name}, at most 100."
        return "\n".join([*lines, f"{self.par.games} games each. {formula}"])


def _rank(standing: Standing) -> tuple[int, int]:
    return -standing.wins, -standing.points


def starter(game: str = "betsy-ross", rules: str = "house") -> bytes:
    """The file that students begin from."""
    text = (files(__package__) / "starter.py").read_text(encoding="utf-8")
    kind = find_rules(game, rules)
    choose_options(kind, rules, {})
    if kind.name != "betsy-ross":
        view = new_game(kind.name, deal=1).view()
        parts = ", ".join(name for name, part in vars(view).items() if name[0] != "_" and not callable(part))
        about = f"{kind.title} has {kind.notation}. Its view has these parts: {parts}."
        about = fill(about.replace("\\", "/").replace('"', "'"), 100, subsequent_indent="    ")
        text = re.sub(r"In Betsy Ross.*?(?=\n\n)", lambda found: about, text, count=1, flags=re.S)
    if not kind.__module__.startswith("cardkit.") and (file := _file_of(kind)):
        loading = f"    import cardkit\n{IMPORT}\n    cardkit.load_games({file.name!r})  # ask your teacher for this file\n"
        text = text.replace(IMPORT, loading)
    return text.replace('"betsy-ross"', json.dumps(kind.name)).encode()


def _file_of(kind: type[Position]) -> Path | None:
    """Where a player's process can get the rules from. A notebook or a running script will not do."""
    file = kind.__module__ != "__main__" and getattr(sys.modules.get(kind.__module__), "__file__", None)
    return Path(file).resolve() if file and "<locals>" not in kind.__qualname__ else None


def run_tournament(
    folder: str | os.PathLike[str],
    game: str = "betsy-ross",
    deals: int = 200,
    *,
    rules: str = "house",
    shuffle: str | None = None,
    seconds: float = Limits.seconds,
    megabytes: int = Limits.megabytes,
    seed: str | None = None,
    **options: object,
) -> Leaderboard:
    """Run each .py file in a folder, or one file. A `seed` repeats the deals, which are otherwise secret.

    This runs the students' code with your own rights. It is not a sandbox.
    """
    if not isinstance(folder, str | os.PathLike):
        raise BadFile(f"Give the players' folder first, not {quoted(folder)}.")
    kind, root = find_rules(game, rules), Path(folder)
    if not _file_of(kind):
        raise BadOption(
            f"The players' processes cannot load {kind.title}. Put it at the top level of a file of its own, "
            "and load that with --games FILE or cardkit.load_games."
        )
    chosen = choose_options(kind, rules, {**kind.lasting(1), **options})
    shuffle, seed = choose_shuffle(kind, shuffle), seed or secret_seed()
    DEAL_COUNT.check("deals", deals)
    limits = Limits(seconds, megabytes)
    paths = [root] if root.is_file() else [path for path in files_in(root) if path.suffix.lower() == ".py"]
    paths = [path for path in paths if path.resolve() not in game_files()]
    if not paths:
        raise BadFile(f"There are no .py files in {root}.")
    par_name = USUAL_OPPONENT
    par = players_of(kind.name)[par_name]

    def run(name: str, player: Player) -> Standing:
        standing, restarts = Standing(name, deals * kind.seats), 0
        for number in range(standing.games):
            deal, seat = divmod(number, kind.seats)
            if restarts == MOST_RESTARTS:
                standing.faults["was not tried again"] += 1
                continue
            _play(Game(kind, chosen, Shuffled(f"{seed}/{deal}", shuffle)), seat, player, par, standing)
            restarts = restarts + 1 if isinstance(player, Entrant) and not player.running else 0
        return standing

    def run_file(path: Path) -> Standing:
        name = path.stem if path == root else path.relative_to(root).with_suffix("").as_posix()
        with closing(Entrant(path, limits, kind.__module__)) as entrant:
            standing = run(name, entrant)
            standing.used_coach = entrant.used_coach
        return standing

    with referees() as threads:
        standings = sorted(threads.map(run_file, paths), key=_rank)
    return Leaderboard(standings, run(f"({par_name})", par))


def _play(game: Game, seat: int, player: Player, opponent: Player, standing: Standing) -> None:
    try:
        if isinstance(player, Entrant):
            player.begin_game()
        play_from_seat(game, seat, player, opponent)
    except (Fault, PlayerError) as error:
        cause = error.__cause__ if isinstance(error.__cause__, Fault) else error
        # Without its move number, the same fault is counted as one.
        standing.faults[re.sub(r"^.*?, move \d+: the player ", "", str(cause))] += 1
        return
    standing.wins += won_by(game.position, seat)
    standing.points += scores_of(game.position)[seat]
