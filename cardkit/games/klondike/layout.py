"""Klondike's table: the stock, waste and foundations, above the seven columns."""

from cardkit.cards import SUIT_NAMES, SUIT_SYMBOLS, SUITS, UNSEEN
from cardkit.drawing.art import HEIGHT, WIDTH
from cardkit.drawing.layout import FACE_DOWN_STEPS, Layout, Seating, Spot
from cardkit.drawing.patience import typed, waste_spot, with_stock_controls
from cardkit.games.klondike.rules import COLUMNS, Klondike

LEFT, PITCH, TOP, COLUMN_TOP = 8, 105, 12, 194
STEPS = 28, 50
"""Cards lie wide enough apart for a finger, and close up so that the longest column fits."""
ROOM = 6 * FACE_DOWN_STEPS[0] + 12 * STEPS[0]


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

    stock = Spot("stock", "Stock", LEFT, TOP, (UNSEEN,) * len(view.stock))
    stock.tap, stock.empty = "N" if view.stock else "R", "↻" * ("R" in legal)
    stock.readable, stock.remembered = not view.won, view.stock[: view.stock_seen]
    waste = waste_spot(view, LEFT + PITCH, TOP, moves("W"), across=STEPS[1] * (view.draw - 1), key="W")
    waste.label, waste.origin, waste.steps = "", (LEFT, TOP), (STEPS[1], STEPS[1])
    waste.readable = not view.won
    spots = [stock, waste]
    for at, (suit, pile) in enumerate(zip(SUITS, view.foundations, strict=True), 3):
        spot = Spot(
            f"f{suit.lower()}", f"{SUIT_NAMES[suit].capitalize()} foundation", LEFT + PITCH * at, TOP, pile
        )
        spot.empty, spot.key, spot.obvious, spot.group = SUIT_SYMBOLS[suit], f"F {suit}", [], "foundations"
        spot.moves = to_columns(suit) if pile else {}
        spots.append(spot)
    for at, (name, column) in enumerate(zip(COLUMNS, view.columns, strict=True)):
        spot = Spot(f"c{name}", f"Column {name}", LEFT + PITCH * at, COLUMN_TOP, column, down=ROOM, steps=STEPS)
        spot.label, spot.label_above, spot.empty, spot.key, spot.moves = name, True, "K", name, moves(name)
        spot.runs = {n: to_columns(name, n) for n in range(2, len(column) + 1) if column[-n].rank}
        spot.obvious = [
            name + to for to in ("F", *filled_first) if name + to in legal and _gains(view, name + to)
        ]
        spots.append(spot)
    felt = Layout(
        2 * LEFT + 6 * PITCH + WIDTH,
        COLUMN_TOP + ROOM + HEIGHT + LEFT,
        spots,
        figures={"Score": f"{view.score} of 52", "Stock": str(len(view.stock))},
        keys=typed(source + target for source in "W" + COLUMNS for target in "F" + COLUMNS)
        | {f"F {suit} {name}": f"play {suit}{name}" for suit in SUITS for name in COLUMNS},
        key_help="Type where from, then where to: W is the waste, 1 to 7 the columns and F the card's foundation. "
        "The run that fits moves. F, a suit's letter and a column, such as FH3, takes a card back. "
        "N, P, Enter or Space turns the stock, or redeals. A finishes a game that is as good as won.",
        prompt="Build down in alternating colours, and up in suit from the aces. Or turn the stock.",
        finish=_finish(view),
    )
    with_stock_controls(felt, view, seating)
    if view.redeals is None:
        del felt.figures["Redeals left"]  # it would wrap on a phone, and move the cards
    if view.stock:
        felt.buttons = {"Turn the stock": "N"}
    return felt


def _gains(view: Klondike, move: str) -> bool:
    """Whether a move from a column scores, takes its whole run, or frees a card for a foundation."""
    left = view.pile(move[0])[: -len(view.run(move))]
    return move[1] == "F" or not left or not left[-1].rank or "F" in view.places.get(left[-1], "")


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
