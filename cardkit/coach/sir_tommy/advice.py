"""The coach's move in Sir Tommy, and its reason. The kernels load when first needed."""

from dataclasses import dataclass

from cardkit.cards import Card, Cards
from cardkit.coach.explain import listed, only_the_odds, runner_up, seed_of
from cardkit.coach.sir_tommy.players import by_tips, can_score, scores
from cardkit.coach.sir_tommy.tips import buried_rank, fatal_piles, newly_buried, safe_piles
from cardkit.coach.strategy import Hint, Solution
from cardkit.games.sir_tommy import SirTommy

BATCHES = 6
BUDGET = 200_000
"""Positions that the solver may visit for each move, once every card is known."""


@dataclass(frozen=True)
class Choice:
    move: str
    values: dict[str, float]
    sampled: bool
    exact: bool = False


def solve(position: SirTommy, budget: int) -> Solution:
    from cardkit.coach.sir_tommy import search

    return search.solve(position, budget)


def coach(view: SirTommy, moves: list[str]) -> str | None:
    if not can_score(view):
        return None
    forced = len({_effect(view, move) for move in moves}) == 1
    return by_tips(view, moves) if forced else _choose(view, moves).move


def _choose(view: SirTommy, moves: list[str]) -> Choice:
    from cardkit.coach.sir_tommy.playouts import Trials
    from cardkit.coach.trial_games import BATCH, race

    natural = by_tips(view, moves)
    twins: dict[object, list[str]] = {}
    for move in sorted(moves, key=lambda move: move != natural):
        twins.setdefault(_effect(view, move), []).append(move)
    options, unseen = [each[0] for each in twins.values()], view.unseen
    ranks = sorted(card.rank for card in unseen)
    trials = [Trials(view.after(move), ranks) for move in options]
    odd = [scores(natural) and not scores(move) for move in options]
    best, chances = race(lambda index, seed: trials[index].scores(seed, BATCH), odd, seed_of(view), BATCHES)
    sampled, exact = len(set(ranks)) > 1, False
    if not sampled:
        known = view.changed(stock=view.stock[: len(view.stock) - len(unseen)] + unseen)
        proofs = [
            chance == 1 or solve(known.after(move), BUDGET).winnable
            for move, chance in zip(options, chances, strict=True)
        ]
        chances, exact = [float(bool(proof)) for proof in proofs], None not in proofs
        best = proofs.index(True) if True in proofs else best
    elif buried_rank(view):
        exact = True
    values = {move: chance for each, chance in zip(twins.values(), chances, strict=True) for move in each}
    return Choice(options[best], values, sampled, exact)


def _effect(view: SirTommy, move: str) -> object:
    """Equal for moves that differ only in which of two like piles or foundations they use."""
    return move[0] if move[0] in "FN" else (len(move), tuple(card.rank for card in _pile(view, move)))


def _pile(view: SirTommy, move: str) -> Cards:
    return view.piles[int(move[0]) - 1]


def _card(view: SirTommy, move: str) -> Card:
    return _pile(view, move)[-1] if scores(move) and move[0] != "F" else view.stock[0]


def advise(view: SirTommy) -> Hint:
    if not can_score(view):
        return Hint(None, "No card that a foundation needs can be reached, so none can be scored again.")
    choice = _choose(view, view.moves())
    move, values = choice.move, choice.values
    fact, nudge, cards, plain = _describe(view, move)
    rivals = {other: value for other, value in values.items() if _effect(view, other) != _effect(view, move)}
    rival = runner_up(rivals, move)
    if lost := buried_rank(view):
        verdict = f"{lost[0].text} You can still add to your score."
    elif not choice.sampled:
        verdict = _proved(choice)
    elif plain or rival is None:
        verdict = ""
    elif not any(values.values()):
        verdict = "None of my trial games was won from here, so this plays for the score."
    else:
        verdict = only_the_odds(values[move], values[rival], _phrase(view, rival))
    return Hint(move, f"{fact} {verdict}".strip(), nudge, cards, values, choice.exact)


def _proved(choice: Choice) -> str:
    if choice.values[choice.move]:
        return "There is nothing left to guess, and the game can be won from there."
    if choice.exact:
        return "No way of playing wins from here, but you can still add to your score."
    return "I can find no win from here, so this plays for the score."


def _phrase(view: SirTommy, move: str) -> str:
    if move == "N":
        return "starting the next round"
    card = _card(view, move).label
    return f"playing {card} to a foundation" if scores(move) else f"laying {card} on pile {move}"


def _describe(view: SirTommy, move: str) -> tuple[str, str, Cards, bool]:
    """What a move does, a nudge, the cards that matter, and whether that is reason enough."""
    fitting = tuple(dict.fromkeys(_card(view, each) for each in view.moves() if scores(each)))
    look = "Compare the cards you can move with what each foundation needs. Is there a choice?"
    if move == "N":
        if fitting:
            return f"Start the next round, and hold {listed(fitting)} back for now.", look, fitting, False
        tops = tuple(pile[-1] for pile in view.piles if pile)
        fact = f"No foundation can take {listed(tops, 'or')}" if tops else "The piles are empty"
        return f"{fact}, so start the next round.", look, tops, True
    card = _card(view, move)
    if scores(move):
        under = () if move[0] == "F" else _pile(view, move)[-2:-1]
        uncovers = f", and playing it uncovers {listed(under)}" if under else ""
        alone = [each.rank for each in fitting].count(card.rank) == 1
        return f"{card.label} is the next card for foundation {move[1]}{uncovers}.", look, (card, *under), alone
    pile = _pile(view, move)
    nudge = f"Look at each pile in turn: what would {card.label} bury there?"
    if view.open_piles == (int(move),):
        return (
            f"{card.label} must go on pile {move}, the only one left this round.",
            "Each pile takes one card in a round.",
            (card,),
            True,
        )
    buried = newly_buried(card, pile)
    if buried:
        fact = f"Lay {card.label} on pile {move}, although it buries {listed(buried)}"
        plain = len(fatal_piles(view)) == len(view.open_piles) - 1 and not buried_rank(view.after(move))
        fact += ": on any other pile it would bury the last of a rank" if plain else ""
    else:
        where = f"{pile[-1].label} (pile {move})" if pile else f"pile {move}, which is empty"
        fact = f"Lay {card.label} on {where}, so that it buries nothing"
        plain = len(safe_piles(view)) == 1 and not view.one_per_pile
        fact += ": on any other pile it would cover a lower card" if plain else ""
    return f"{fact}.", nudge, (card, *(buried or pile[-1:])), plain and not fitting
