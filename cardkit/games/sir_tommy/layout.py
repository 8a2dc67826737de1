"""Sir Tommy's table: foundations above the waste piles, and the cards to lay at the left."""

from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.drawing.patience import WASTE_KEYS, needs, typed
from cardkit.games.sir_tommy.rules import NUMBERS, ROUNDS, SirTommy

STOCK = (35, 20)


def layout(view: SirTommy, seating: Seating) -> Layout:
    def to_foundations(source: object) -> dict[str, str]:
        return {f"f{at}": f"{source}{at}" for at in NUMBERS}

    spots = []
    for at, foundation, pile, rank in zip(NUMBERS, view.foundations, view.piles, view.needs, strict=True):
        x = 75 + 135 * at
        used = view.dealing and at not in view.open_piles
        spots += [
            Spot(f"f{at}", f"Foundation {at}", x, 20, foundation, label=needs(rank), empty="A"),
            Spot(
                f"p{at}",
                f"Pile {at}",
                x,
                245,
                pile,
                down=384,
                label=f"Pile {at}{' ✓' * used}",
                label_above=True,
                moves=to_foundations(at) if pile else {},
                key=f"{at}" if view.one_per_pile else f"W {at}",
                readable=True,
            ),
        ]
    felt = Layout(750, 785, spots, figures={"Score": f"{view.score} of 52"})
    lay = {f"p{at}": f"{at}" for at in NUMBERS} | to_foundations("F")
    hand = Spot("stock", "Stock", *STOCK, view.stock[::-1], label=f"Stock {len(view.stock)}", key="F")
    if view.hand:
        hand.moves = lay
        only_pile = [str(at) for at in view.open_piles if len(view.open_piles) == 1]
        hand.obvious = [*to_foundations("F").values(), *only_pile]
    spots.append(hand)
    pile_moves = [f"{source}{target}" for source in NUMBERS for target in NUMBERS]
    if view.one_per_pile:
        _show_round(felt, view, hand)
        felt.keys = typed(map(str, NUMBERS) if view.dealing else pile_moves) | dict.fromkeys(
            WASTE_KEYS, "play N"
        )
        felt.key_help = (
            "1 to 4 lay the next card on that pile. Once all four are laid, type a pile and then a foundation, "
            "such as 21. N, P, Enter or Space starts the next round."
        )
    else:
        felt.keys = typed([*lay.values(), *(f"W{move}" for move in pile_moves)])
        felt.key_help = (
            "1 to 4 lay the hand card on that pile. F, then 1 to 4, plays it to a foundation. W, then a pile and "
            "a foundation, such as W21, plays from a pile."
        )
        felt.prompt = "Move the top card of the stock to a foundation, or lay it on any pile."
    if not view.stock:
        felt.prompt = "Every card is dealt. Play from the piles to the foundations."
    return felt


def _show_round(felt: Layout, view: SirTommy, stock: Spot) -> None:
    """Take the round's cards off the stock, and show them in the order that they must be laid."""
    felt.figures["Round"] = f"{view.round} of {ROUNDS}"
    to_lay = view.stock[: view.stock_seen]
    if to_lay:
        felt.spots += [
            Spot(
                "later",
                "Still to lay",
                35,
                440,
                to_lay[1:],
                down=96,
                label="then" if to_lay[1:] else "",
                label_above=True,
                empty=None,
                origin=STOCK,
                refusal=f"Lay {to_lay[0].label} first: they go in order.",
            ),
            Spot(
                "hand",
                "Next to lay",
                35,
                245,
                to_lay[:1],
                label="Lay next",
                label_above=True,
                moves=stock.moves,
                obvious=stock.obvious,
                origin=STOCK,
            ),
        ]
        felt.prompt = f"Lay {to_lay[0].label} on a pile that has had no card this round."
    else:
        felt.prompt = "Play any cards that fit from the piles to the foundations, then start the next round."
    rest = view.stock[len(to_lay) :]
    stock.cards, stock.label, stock.moves, stock.tap = rest, f"Stock {len(rest)}", {}, "N"
    felt.buttons = {"Next round": "N"}
