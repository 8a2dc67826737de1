"""Klondike's table: the stock, waste and foundations, above the seven columns."""

from cardkit.cards import SUIT_NAMES, SUIT_SYMBOLS, SUITS, UNSEEN
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.drawing.patience import typed, waste_spot, with_stock_controls
from cardkit.games.klondike.rules import COLUMNS, Klondike

LEFT, PITCH, TOP = 15, 110, 20


def layout(view: Klondike, seating: Seating) -> Layout:
    legal = view.moves()
    filled_first = sorted(COLUMNS, key=lambda name: not view.pile(name))

    def to_columns(source: str, count: int = 1) -> dict[str, str]:
        """A move that takes some other number of cards is not what this gesture means."""
        moves = {f"c{name}": source + name for name in filled_first if name != source}
        return {spot: move for spot, move in moves.items() if move not in legal or len(view.run(move)) == count}

    def moves(source: str) -> dict[str, str]:
        pile = view.pile(source)
        return {f"f{pile[-1].suit.lower()}": f"{source}F"} | to_columns(source) if pile else {}

    stock = Spot("stock", "Stock", LEFT, TOP, (UNSEEN,) * len(view.stock), label=f"Stock {len(view.stock)}")
    stock.tap, stock.empty = "N" if view.stock else "R", "↻" * ("R" in legal)
    spots = [stock, waste_spot(view, LEFT + PITCH, TOP, moves("W"), across=96, key="W")]
    spots[1].origin = LEFT, TOP
    for at, (suit, pile) in enumerate(zip(SUITS, view.foundations, strict=True), 3):
        spot = Spot(
            f"f{suit.lower()}", f"{SUIT_NAMES[suit].capitalize()} foundation", LEFT + PITCH * at, TOP, pile
        )
        spot.empty, spot.key, spot.obvious = SUIT_SYMBOLS[suit], f"F {suit}", []
        spot.moves = to_columns(suit) if pile else {}
        spots.append(spot)
    for at, (name, column) in enumerate(zip(COLUMNS, view.columns, strict=True)):
        spot = Spot(
            f"c{name}", f"Column {name}", LEFT + PITCH * at, 230, column, down=440, label=name, key=name
        )
        spot.label_above, spot.empty, spot.moves = True, "K", moves(name)
        spot.runs = {
            count: to_columns(name, count) for count in range(2, sum(map(bool, (c.rank for c in column))) + 1)
        }
        spots.append(spot)
    felt = Layout(
        790,
        830,
        spots,
        figures={"Score": f"{view.score} of 52"},
        keys=typed(source + target for source in "W" + COLUMNS for target in "F" + COLUMNS)
        | {f"F {suit} {name}": f"play {suit}{name}" for suit in SUITS for name in COLUMNS},
        key_help="Type where from, then where to: W is the waste, 1 to 7 the columns and F the card's foundation. "
        "The run that fits moves. F, a suit's letter and a column, such as FH3, takes a card back. "
        "N, P, Enter or Space turns the stock, or redeals.",
        prompt="Build down in alternating colours, and up in suit from the aces. Click the stock to turn it.",
        finish=_finish(view),
    )
    with_stock_controls(felt, view, seating)
    if view.stock:
        felt.buttons = {"Turn the stock": "N"}
    return felt


def _finish(view: Klondike) -> list[str]:
    """With every card seen, the win that comes of playing only to the foundations, if there is one."""
    line: list[str] = []
    idle = 0
    while not view.gaps and idle <= len(view.stock + view.waste) + 1 and (moves := view.moves()):
        scoring = [move for move in moves if move[-1] == "F"]
        if not scoring and moves[-1] not in "NR":
            break
        line.append((scoring or moves[-1:])[0])
        view, idle = view.after(line[-1]), 0 if scoring else idle + 1
    return line if view.won else []
