"""Measure the coach in one process: win rates, the time of a hint, the solver, and memory.

    python -m tests.benchmarks.coach pyramid --rules classic --shuffle random --players tips coach
    python -m tests.benchmarks.coach pyramid --rules classic --players --hints 10 --solve 200 --reference
    python -m tests.benchmarks.coach pinochle --option hands=1

Times are CPU time, so they hold on a busy machine. Tune on deals below 100,000, and report on the default.
"""

import argparse
import csv
import sys
from ast import literal_eval
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, median
from time import process_time

from cardkit import new_game
from cardkit.coach.hints import hint
from cardkit.coach.odds import simulate
from cardkit.coach.solver import solve
from cardkit.coach.workers import warm_up
from cardkit.registry import GAMES, find_rules

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "data"
REFERENCE_RULES = {"pyramid": "classic", "sir-tommy": "house"}


def timed(function, *args, **kwargs):
    start = process_time()
    return function(*args, **kwargs), process_time() - start


def spread(times):
    figures = {"mean": fmean(times), "median": median(times), "worst": max(times)}
    return ", ".join(f"{name} {seconds * 1000:,.1f} ms" for name, seconds in figures.items())


def solved(game, seconds):
    """The verdict and its time. A winning line is replayed, to check it."""
    solution, time = timed(solve, game, seconds=seconds)
    if solution.winnable:
        for move in solution.moves:
            game.play(move)
        assert game.status == "won", game
    return solution.winnable, time


def measure_players(name, players, deals, setup):
    with ThreadPoolExecutor(1) as executor:
        for player in players:
            odds, time = timed(simulate, name, player, deals, executor, **setup)
            print(f"{odds} {time / odds.games * 1000:,.1f} ms a game.")


def measure_hints(name, deals, setup):
    times = []
    for deal in deals:
        game = new_game(name, deal=deal, **setup)
        while game.status == "playing":
            advice, time = timed(hint, game)
            times.append(time)
            if advice.move is None:
                break
            game.play(advice.move)
    print(f"{len(times):,} hints in {len(deals)} games: {spread(times)}.")


def measure_solver(name, deals, setup, seconds):
    verdicts, times = zip(*(solved(new_game(name, deal=deal, **setup), seconds) for deal in deals), strict=True)
    print(
        f"Solver, {seconds:g} s: decided {1 - verdicts.count(None) / len(deals):.1%} of {len(deals):,} deals "
        f"({verdicts.count(True)} winnable, {verdicts.count(False)} not): {spread(times)}."
    )


def measure_reference(name):
    if not (path := REFERENCE / f"{name}-deals.tsv").exists():
        print(f"Skipped the reference deals: {path} is missing.")
        return
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    games = (new_game(name, rules=REFERENCE_RULES[name], deck=row["deck"]) for row in rows)
    verdicts, times = zip(*(solved(game, 5) for game in games), strict=True)
    right = sum(verdict == (row["winnable"] == "yes") for verdict, row in zip(verdicts, rows, strict=True))
    print(f"Reference deals: {right} of {len(rows)} right, {verdicts.count(None)} undecided: {spread(times)}.")


def peak_megabytes():
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rules", default="house")
    parser.add_argument("--shuffle")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--players", nargs="*", default=["greedy", "tips", "expert", "coach"])
    parser.add_argument("--first", type=int, default=1_000_000, help="the first deal number")
    parser.add_argument("--deals", type=int, default=1000, help="how many deals each player plays")
    parser.add_argument("--hints", type=int, default=0, metavar="N", help="time every hint in N deals")
    parser.add_argument("--solve", type=int, default=0, metavar="N", help="solve N deals")
    parser.add_argument("--seconds", type=float, default=2, help="the solver's budget")
    parser.add_argument("--reference", action="store_true", help="solve the game's reference deals")
    parser.add_argument("--plain", action="store_true", help="as in a browser: no numpy, numba or SAT solver")
    args = parser.parse_args()
    if args.plain:
        sys.modules.update(numpy=None, numba=None, pysat=None)

    args.game = find_rules(args.game, args.rules).name
    options = {name: literal_eval(value) for name, value in (each.split("=") for each in args.option)}
    setup = {"rules": args.rules, "shuffle": args.shuffle, **options}
    deals = range(args.first, args.first + max(args.deals, args.hints, args.solve))
    sample = new_game(args.game, deal=args.first, **setup)
    print(f"{args.game}, {sample.options}, {sample.shuffle} shuffle, deals from {args.first:,}.")
    if "coach" in args.players or args.hints or args.solve or args.reference:
        print(f"Compiling or loading: {timed(lambda: warm_up(args.game).result())[1]:.1f} s.")
    measure_players(args.game, args.players, deals[: args.deals], setup)
    if args.hints:
        measure_hints(args.game, deals[: args.hints], setup)
    if args.solve and sample.rules.seats == 1:
        measure_solver(args.game, deals[: args.solve], setup, args.seconds)
    if args.reference:
        measure_reference(args.game)
    print(f"Peak memory: {peak_megabytes():.0f} MB.")


if __name__ == "__main__":
    main()
