"""Measure a game's ideas: what each is worth, and how often a hint names one.

    python -m tests.benchmarks.ideas sir-tommy --rules classic --shuffle random --worth 1000
    python -m tests.benchmarks.ideas sir-tommy --hints 20
    python -m tests.benchmarks.ideas sir-tommy --hints 1 --read

An idea's worth is what the expert loses on the same deals without it. Tune on deals below 100,000.
"""

import argparse
from collections import Counter
from contextlib import suppress
from math import sqrt
from operator import sub
from statistics import fmean, stdev

from cardkit import hint, new_game, review
from cardkit.coach.coach import coach_of
from cardkit.coach.decisions import choices_of
from cardkit.coach.hints import costly, hint_for
from cardkit.coach.players import PlayerError, play_from_seat, random_move
from cardkit.coach.workers import warm_up
from cardkit.registry import GAMES, find_rules
from cardkit.rules.position import lead_of
from cardkit.shuffle import Generator
from tests.benchmarks.coach import spread, timed

MOST_CHOICES = 100


def results(name, player, deals, setup):
    """For each deal, 100 for a win, or the lead over `tips` from both seats."""
    seats = range(find_rules(name).seats)

    def result(deal, seat):
        game = play_from_seat(new_game(name, deal=deal, **setup), seat, player, "tips")
        return lead_of(game.position, seat) if len(seats) > 1 else 100 * (game.status == "won")

    return [fmean(result(deal, seat) for seat in seats) for deal in deals]


def mean_of(figures):
    return f"{fmean(figures):.1f} ± {1.96 * stdev(figures) / sqrt(len(figures)):.1f}"


def measure_worth(name, deals, setup):
    expert = coach_of(name).expert
    full = results(name, expert, deals, setup)
    print(f"expert, {len(deals):,} deals: {mean_of(full)}")
    for idea in expert.rules:
        lost = list(map(sub, full, results(name, expert.without(idea), deals, setup)))
        print(f"  {idea.id}: {mean_of(lost)}", flush=True)


def measure_hints(name, deals, setup, read):
    kinds, named = Counter(), Counter()
    for deal in deals:
        game = new_game(name, deal=deal, **setup)
        while game.status == "playing" and (advice := hint(game)).move:
            if len(game.legal_moves()) > 1:
                kinds[
                    "no real choice" if not advice.rival else "an idea" if advice.idea else "only search"
                ] += 1
                named[advice.idea] += bool(advice.rival and advice.idea)
            if read:
                print(f"{len(game.moves) + 1}. {advice.nudge}\n    {advice.reason}")
            game.play(advice.move)
    real = kinds["an idea"] + kinds["only search"]
    print(f"{kinds.total():,} choices in {len(deals)} games: {dict(kinds)}.")
    print(f"An idea in {kinds['an idea'] / max(1, real):.0%} of the {real:,} real ones: {dict(+named)}.")


def hoarder(view, moves):
    """Never scores if it can help it, and otherwise turns up a card."""
    guess = view.guess(Generator(0))
    return min(
        moves, key=lambda move: (lead_of(guess.after(move), 0), len(getattr(guess.after(move), "stock", ())))
    )


def measure_tutor(name, deals, setup):
    coach = coach_of(name)
    players = {"expert": coach.expert, "tips": coach.by_tips, "random": random_move, "hoarder": hoarder}
    for label, player in players.items():
        stops, choices, games = 0, 0, 0
        for deal in deals:
            game = new_game(name, deal=deal, **setup)
            with suppress(PlayerError):  # it went round in circles
                play_from_seat(game, 0, player, "tips")
            made = choices_of(game, 0)[:MOST_CHOICES]
            stopped = sum(
                bool(costly(hint_for(name, game.positions[at].view(0)), game.moves[at])) for at in made
            )
            stops, choices, games = stops + stopped, choices + len(made), games + bool(stopped)
        print(
            f"The tutor stops {label} at {stops / choices:.1%} of {choices:,} choices, in {games} of {len(deals)} games."
        )


def measure_review(name, deals, setup):
    times = []
    for deal in deals:
        game = play_from_seat(new_game(name, deal=deal, **setup), 0, "tips", "tips")
        times.append(timed(review, game)[1])
    print(f"{len(times)} reviews of games by tips: {spread(times)}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rules", default="house")
    parser.add_argument("--shuffle")
    parser.add_argument("--first", type=int, default=1_000_000, help="the first deal number")
    parser.add_argument("--worth", type=int, default=0, metavar="N", help="take each idea away, on N deals")
    parser.add_argument("--hints", type=int, default=0, metavar="N", help="follow every hint in N deals")
    parser.add_argument("--read", action="store_true", help="print those hints")
    parser.add_argument("--tutor", type=int, default=0, metavar="N", help="count the tutor's stops in N deals")
    parser.add_argument("--review", type=int, default=0, metavar="N", help="time the reviews of N games")
    args = parser.parse_args()
    args.game = find_rules(args.game, args.rules).name
    if args.hints or args.tutor or args.review:
        warm_up(args.game).result()
    setup = {"rules": args.rules, "shuffle": args.shuffle, **find_rules(args.game).lasting(1)}
    if args.worth:
        measure_worth(args.game, range(args.first, args.first + args.worth), setup)
    if args.hints:
        measure_hints(args.game, range(args.first, args.first + args.hints), setup, args.read)
    if args.tutor:
        measure_tutor(args.game, range(args.first, args.first + args.tutor), setup)
    if args.review:
        measure_review(args.game, range(args.first, args.first + args.review), setup)


if __name__ == "__main__":
    main()
