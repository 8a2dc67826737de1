"""Betsy Ross's table: reminders above foundations, and the stock and waste below."""

from cardkit.cards import rank_label
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.drawing.patience import needs, stock_spot, typed, waste_spot, with_stock_controls
from cardkit.games.betsy_ross.rules import ORDERS, STEPS, BetsyRoss


def layout(view: BetsyRoss, seating: Seating) -> Layout:
    spots = []
    for step, reminder, pile, rank in zip(STEPS, view.reminders, view.foundations, view.needs, strict=True):
        x = 80 + 180 * (step - 1)
        later = " ".join(map(rank_label, ORDERS[step - 1][len(pile) + 1 :][:3]))
        never_played = f"This card only reminds you that foundation {step}, below it, counts in {step}s."
        spots += [
            Spot(
                f"r{step}",
                f"Reminder {step}",
                x,
                44,
                (reminder,),
                label=f"count in {step}s",
                label_above=True,
                refusal=never_played,
            ),
            Spot(
                f"f{step}",
                f"Foundation {step}",
                x,
                198,
                pile,
                label=needs(rank),
                note=later and f"then {later}",
            ),
        ]
    spots += [
        stock_spot(view, 40, 430, {f"f{step}": f"{step}" for step in STEPS} | {"waste": "N"}),
        waste_spot(view, 190, 430, {f"f{step}": f"W{step}" for step in STEPS}, across=480, key="W"),
    ]
    felt = Layout(
        800,
        620,
        spots,
        figures={"Score": f"{view.score} of 48"},
        keys=typed(f"{source}{step}" for source in ("", "W") for step in STEPS),
        key_help="1 to 4 play the hand card to that foundation. W, then 1 to 4, plays the top of the waste. "
        "N, P, Enter or Space puts the hand card on the waste, or redeals.",
        prompt="Move the top card of the stock to a foundation that needs it, or to the waste.",
    )
    return with_stock_controls(felt, view, seating)
