"""The reason for the coach's move in Sir Tommy."""

from cardkit.cards import Card, Cards
from cardkit.coach.explain import grounds, listed
from cardkit.coach.strategy import Hint, Outlook
from cardkit.games.sir_tommy.players import scores
from cardkit.games.sir_tommy.rules import SirTommy
from cardkit.games.sir_tommy.tips import buried_rank, fatal_piles, newly_buried, safe_piles


def explain(view: SirTommy, outlook: Outlook) -> Hint:
    fact, nudge, cards, plain = _describe(view, outlook.move)
    if lost := buried_rank(view):
        verdict = f"{lost[0].text} You can still add to your score."
    else:
        verdict = "" if plain and outlook.sampled else grounds(outlook, lambda path: _phrase(view, path[0]))
    return outlook.hint(f"{fact} {verdict}", nudge, cards)


def _pile(view: SirTommy, move: str) -> Cards:
    return view.piles[int(move[0]) - 1]


def _card(view: SirTommy, move: str) -> Card:
    return _pile(view, move)[-1] if scores(move) and move[0] != "F" else view.stock[0]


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
