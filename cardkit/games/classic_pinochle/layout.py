"""Classic Pinochle's table."""

from cardkit.cards import UNSEEN
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.games.classic_pinochle.view import ClassicView


def layout(view: ClassicView, seating: Seating) -> Layout:
    hand = view.hand if seating.order is None else seating.order
    own = [Spot(f"hand-{at}", f"Card {at + 1}", 20 + 60 * at, 490, (card,)) for at, card in enumerate(hand)]
    for spot in own:
        if spot.cards[0] is not UNSEEN:
            spot.moves = {"mine": spot.cards[0], spot.id: spot.cards[0]}
    trick = Spot("mine", "Trick", 350, 250, (view.led,) if view.led else ())
    turned = Spot("turned", "Turned-up card", 137, 250, (view.turned,) if view.turned else ())
    moves = [] if UNSEEN in view.hand else view.moves()
    buttons = {move: move for move in moves if move not in view.hand}
    return Layout(800, 650, [turned, trick, *own], buttons=buttons)
