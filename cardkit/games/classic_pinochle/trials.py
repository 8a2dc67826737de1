"""Trying each move on many guesses at the hidden cards, and solving the last twelve tricks."""

from typing import ClassVar

from cardkit.coach.portable import Numbers, array, kernel
from cardkit.coach.racing import Batch, Trials, seed_of
from cardkit.coach.search import Search
from cardkit.coach.strategy import Outlook
from cardkit.games.classic_pinochle.bits import (
    FACE_DOWN,
    HAND,
    LEAD,
    PILE,
    SEAT,
    STAGE,
    TO_DRAW,
    TURN,
    encoded,
    make_move,
    move_number,
)
from cardkit.games.classic_pinochle.endgame import exact_leads
from cardkit.games.classic_pinochle.estimate import ENDING, estimate
from cardkit.games.classic_pinochle.quick import WEIGHTS, choose_card, choose_declaration
from cardkit.games.classic_pinochle.rules import ClassicPinochle
from cardkit.games.classic_pinochle.tips import useful_draws
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.bits import KINDS, bits, number, plus

HABIT, MELDING_HABIT = 1.5, 8
"""The expert's move gets a start of so many points: a smaller gain is not worth a hint with no idea."""
NEVER = 1_000
"""Drawing in place of a meld gains only secrecy, and only against the quick player, so it is never advised."""
PRIME, MULTIPLIER = 2**31 - 1, 48_271
"""Lehmer's random numbers, which need no overflow, and so are the same with numba and without."""


class ClassicSearch(Search):
    """Its budgets are for plain Python."""

    batches, doubt = 1, 1.5
    most_options: ClassVar[int | None] = 4
    hint_budget = 35_000
    most_guesses: ClassVar[int] = 60
    trial_tricks: ClassVar[int] = 1_500
    """How many tricks of trial hands a hint may play."""

    def weigh(self, view: ClassicView, ranked: list[str], every_move: bool = True) -> Outlook | None:
        if not view.strict or len(ranked) == 1:
            return super().weigh(view, ranked, every_move)
        leads = exact_leads(view, ranked, self.hint_budget, every_move)
        values = {move: _so_far(view) + leads[move] for move in ranked if move in leads}
        if not values:
            return Outlook(ranked[:1])
        best = max(values, key=values.__getitem__)
        return Outlook([best], values, sampled=len(values) < len(ranked), exact=True)

    def trials(self, view: ClassicView, guess: ClassicPinochle, moves: list[str]) -> Trials:
        trump, tricks = view.trump, useful_draws(view) + 1
        guesses = min(self.most_guesses, self.trial_tricks // (len(moves) * tricks)) // min(2, self.haste)
        start, known, seed = encoded(guess), bits(view.other_known, trump), seed_of(view) % (PRIME - 1) + 1
        habit = MELDING_HABIT if view.declaring else HABIT

        def batch(index: int, _: int) -> Batch:
            unseen, leads = array([number(card, trump) for card in view.unseen]), array([0.0] * guesses)
            move = move_number(moves[index], trump)
            try_move(start, move, known, unseen, seed, WEIGHTS, ENDING, array([0.0] * KINDS), leads)
            values = [_so_far(view) + float(lead) for lead in leads]
            bias = habit * (index == 0) - NEVER * (moves[index] == "N")
            return Batch(values, [value + bias for value in values], [])

        return batch


class CompiledSearch(ClassicSearch):
    compiled, doubt, most_options = True, 0.8, None
    hint_budget, most_guesses, trial_tricks = 10**8, 500, 36_000


def _so_far(view: ClassicView) -> int:
    return view.hand_points[view.seat] - view.hand_points[1 - view.seat]


@kernel
def try_move(
    start: Numbers,
    move: int,
    known: int,
    unseen: Numbers,
    seed: int,
    weights: Numbers,
    ending: Numbers,
    costs: Numbers,
    leads: Numbers,
) -> None:
    """Fill `leads` with the results of a move, on so many shuffles of the unseen cards."""
    for guess in range(len(leads)):
        game = start.copy()
        game[SEAT + HAND], game[FACE_DOWN] = known, 0
        for at in range(len(unseen)):
            seed = seed * MULTIPLIER % PRIME
            other = at + seed % (len(unseen) - at)
            card = unseen[other]
            unseen[other], unseen[at] = unseen[at], card
            if at < game[TO_DRAW]:
                game[PILE + at], game[FACE_DOWN] = card, plus(game[FACE_DOWN], card)
            else:
                game[SEAT + HAND] = plus(game[SEAT + HAND], card)
        make_move(game, move)
        leads[guess] = play_on(game, weights, weights, ending, costs)


@kernel
def play_on(game: Numbers, weights: Numbers, others: Numbers, ending: Numbers, costs: Numbers) -> float:
    """Play until the draw pile is gone, and return the lead that seat 0 can expect at the end."""
    while game[TO_DRAW]:
        if game[STAGE]:
            make_move(game, choose_declaration(game))
        else:
            make_move(game, choose_card(game, others if game[TURN] else weights, costs))
    leader = game[TURN]
    last_twelve = estimate(game[leader + HAND], game[SEAT - leader + HAND], ending)
    lead: float = game[LEAD] + (-last_twelve if leader else last_twelve)
    return lead
