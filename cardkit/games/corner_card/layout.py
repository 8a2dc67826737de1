"""Corner Card's table: a cross with a foundation in each corner, and the stock and talon beside it."""

from cardkit.cards import SUIT_NAMES, SUIT_SYMBOLS, SUITS, rank_label
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.drawing.patience import stock_spot, typed, waste_spot, with_stock_controls
from cardkit.games.corner_card.rules import PILES, CornerCard

LEFT, CENTRE, RIGHT = 195, 400, 605
TOP, MIDDLE, BOTTOM = 20, 215, 410
CROSS = ((CENTRE, TOP), (LEFT, MIDDLE), (CENTRE, MIDDLE), (RIGHT, MIDDLE), (CENTRE, BOTTOM))
CORNERS = ((LEFT, TOP), (RIGHT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM))


def layout(view: CornerCard, seating: Seating) -> Layout:
    tops = {source: card for card, source in view.tops.items()}
    filled_first = sorted(PILES, key=lambda name: name not in tops)

    def moves(source: str) -> dict[str, str]:
        if source not in tops:
            return {}
        to_cross = {f"p{name}": source + name for name in filled_first if name != source}
        return {f"f{tops[source].suit.lower()}": f"{source}F"} | to_cross

    spots = [
        Spot(
            f"f{suit.lower()}",
            f"Corner for {SUIT_NAMES[suit]}",
            x,
            y,
            pile,
            empty=SUIT_SYMBOLS[suit],
            label=f"needs {card.label}" if card else "done",
        )
        for suit, pile, card, (x, y) in zip(SUITS, view.foundations, view.needs, CORNERS, strict=True)
    ]
    spots += [
        Spot(
            f"p{name}",
            f"Pile {name}",
            x,
            y,
            pile,
            across=64,
            label=f"Pile {name}",
            moves=moves(name),
            key=name,
            readable=True,
        )
        for name, pile, (x, y) in zip(PILES, view.cross, CROSS, strict=True)
    ]
    spots += [
        stock_spot(view, 30, 115, moves("D") | {"waste": "DT"}, key="D"),
        waste_spot(view, 30, 315, moves("T"), across=0, key="T"),
    ]
    felt = Layout(
        790,
        600,
        spots,
        figures={"Score": f"{view.score} of 52", "Base": rank_label(view.base)},
        keys=typed(source + target for source in "DT" + PILES for target in "FT" + PILES),
        key_help="Type where from, then where to: D is the stock, T the talon, 1 to 5 the piles and F the card's "
        "corner. N, P, Enter or Space puts the hand card on the talon, or redeals.",
        prompt="Build up in the corners, and down on the piles "
        + ("in any suit." if view.any_suit else "in alternating colours.")
        + " Or move the top card of the stock to the talon.",
    )
    return with_stock_controls(felt, view, seating)
