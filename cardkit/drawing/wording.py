"""A move in words, worked out from where it goes on the table."""

from typing import NamedTuple

from cardkit.cards import Cards
from cardkit.drawing.layout import Layout


class Wording(NamedTuple):
    verb: str
    rest: str
    cards: Cards = ()
    """The cards that it names."""

    @property
    def order(self) -> str:
        return f"{self.verb} {self.rest}".strip()

    @property
    def order_within(self) -> str:
        """For the middle of a sentence."""
        return f"{self.verb.lower()} {self.rest}".strip()

    @property
    def doing(self) -> str:
        stem = self.verb.lower().removesuffix("e") + self.verb[-1:] * (self.verb in ("Put", "Swap"))
        return f"{stem}ing {self.rest}".strip()

    def beside(self, other: "Wording") -> str:
        """This move as "rather than" would go on from the other: "on pile 3", if only the place differs."""
        card, _, place = self.rest.partition(" ")
        if self.verb == other.verb and self.cards and self.rest == self.cards[0].label:
            return self.rest
        same = (self.verb, card) == (other.verb, other.rest.partition(" ")[0])
        return place if same and place.split()[:1] in (["on"], ["to"], ["in"], ["with"]) else self.doing


def wording(layout: Layout | None, move: str) -> Wording:
    spots = layout.places_of(move) if layout else []
    if len(spots) < 2:
        for label, meant in layout.buttons.items() if layout else ():
            if meant == move:
                return Wording("Press", f"“{label}”")
        if not spots:
            return Wording("Play", move)
        return Wording("Turn" if spots[0].id == "stock" else "Choose", _place(spots[0].name))
    source, target = spots
    run = source.cards[-source.lifted_by(move) :]
    card = run[0]
    if move in target.moves.values():
        return Wording("Pair", f"{card.label} with {target.cards[-1].label}", (card, target.cards[-1]))
    if move == card:
        return Wording("Play", card.label, (card,))
    carried = f" and the card{'s' * (len(run) > 2)} on it" * (len(run) > 1)
    return Wording("Move", f"{card.label}{carried} to {_place(target.name)}", (card,))


def _place(name: str) -> str:
    return name.lower() if name[-1].isdigit() else f"the {name.lower()}"
