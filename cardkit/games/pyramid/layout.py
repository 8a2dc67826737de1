"""Pyramid's table: seven rows, above the discard pile, the waste and the stock."""

from cardkit.cards import Card
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.drawing.patience import stock_spot, waste_spot, with_stock_controls
from cardkit.games.pyramid.rules import PLACES, Pyramid, pair

PILES_Y = 530


def layout(view: Pyramid, seating: Seating) -> Layout:
    showing = {f"p{index}": card for index, card in enumerate(view.pyramid) if card}
    showing |= {name: pile[0] for name, pile in (("waste", view.waste[-1:]), ("stock", view.stock)) if pile}

    def pairs(card: Card | None) -> dict[str, str]:
        return {name: pair(card, other) for name, other in showing.items() if other != card} if card else {}

    spots = []
    for index, ((row, column), card) in enumerate(zip(PLACES, view.pyramid, strict=True)):
        if card:
            covered = view.why_not_free(card) or ""
            name = f"Row {row + 1}, {'covered' if covered else 'free'}"
            x, y = 350 + 110 * column - 55 * row, 20 + 57 * row
            spots.append(
                Spot(f"p{index}", name, x, y, (card,), moves={} if covered else pairs(card), refusal=covered)
            )

    from_hand = pairs(view.hand)
    # Taking the hand card to the waste discards it, unless the two look like a pair.
    if not (view.hand and view.waste and view.hand.rank + view.waste[-1].rank == 13):
        from_hand = {name: move for name, move in from_hand.items() if name != "waste"} | {"waste": "N"}
    spots += [
        Spot(
            "discard",
            "Discard pile",
            45,
            PILES_Y,
            view.discarded,
            label=f"Discarded {len(view.discarded)}",
            empty="13",
            refusal="Discarded cards are out of the game.",
        ),
        waste_spot(view, 250, PILES_Y, pairs(showing.get("waste")), across=256),
        stock_spot(view, 660, PILES_Y, from_hand),
    ]
    felt = Layout(
        800,
        715,
        spots,
        figures={"Score": str(view.score), "To clear": str(sum(map(bool, view.pyramid)))},
        keys={"Space": "cursor 1", "Enter": "choose"},
        key_help="Space moves a cursor over the playable cards, and Enter picks one. Two that match go. "
        "N or P puts the hand card on the waste, or redeals.",
        cursor=[spot.id for spot in spots if spot.moves],
        prompt="Pick two uncovered cards that add up to 13 (A is 1, J 11, Q 12). "
        "Or move the top card of the stock to the waste.",
    )
    if view.won:
        how = (
            "A perfect game: all 52 cards went in the first pass" if view.perfect else "You cleared the pyramid"
        )
        felt.outcome = (
            f"You won! {how}. {len(view.discarded)} cards and a bonus of {view.bonus} make {view.score}."
        )
    return with_stock_controls(felt, view, seating, keys="NP")
