"""Classic Pinochle on one sheet of paper. Its figures are the engine's."""

from cardkit.boards.scene import render
from cardkit.cards import labels, read_cards
from cardkit.games.classic_pinochle import ClassicPinochle, melds, tricks
from cardkit.games.classic_pinochle.view import TARGET_RISE
from cardkit.games.pinochle.melds import dix
from cardkit.games.pinochle.tricks import PACK, WEAKEST_FIRST
from cardkit.games.pinochle.view import TRICKS

TRUMP = "H"
"""Any suit would do."""
RANKS = read_cards(rank + TRUMP for rank in reversed(WEAKEST_FIRST))
MADE_OF = {
    "MS": "K and Q of one suit",
    f"M{TRUMP}": "K and Q of trump",
    "MR": "A 10 K Q J of trump",
    **{f"M{rank}": f"{rank} in each of the four suits" for rank in melds.FOURS},
}


class RulesCard:
    def __repr__(self) -> str:
        return "Pinochle for two: a rules card to print"

    def _repr_html_(self) -> str:
        usual, every = ClassicPinochle.rule_sets["classic"], melds.all_melds(TRUMP)
        classes: dict[str, list[tuple[str, str, int]]] = {}
        for move in (*MADE_OF, "MP", "MPP"):
            meld = every[move]
            classes.setdefault(meld.kind, []).append(
                (meld.name, MADE_OF.get(move) or labels(meld.cards), meld.points)
            )
        return render(
            "rules_card.html",
            "cardkit.lessons",
            pack=len(PACK),
            hand=tricks.HAND_SIZE,
            last_draw=tricks.LAST_DRAW,
            tricks=TRICKS,
            ranks=[card.label[:-1] for card in RANKS],
            countings={name: [points[card] for card in RANKS] for name, points in tricks.COUNTINGS.items()},
            last_trick=tricks.LAST_TRICK_POINTS,
            all_tricks=sum(tricks.COUNTINGS["full"][card] for card in PACK) + tricks.LAST_TRICK_POINTS,
            classes=classes,
            nine=dix(TRUMP).points,
            target=f"{usual['target']:,}",
            rise=TARGET_RISE,
            double=usual["double_pinochle"],
            small_double=melds.SMALL_DOUBLE,
            single=melds.SINGLE_PINOCHLE,
        )


def rules_card() -> RulesCard:
    """The card, with a button that prints it and nothing else."""
    return RulesCard()
