"""A hand of Pinochle in which your own melds are not announced until you have claimed or missed them."""

from dataclasses import replace

from cardkit.boards import felt
from cardkit.boards.parts.look import look_of
from cardkit.boards.parts.opponent import Opponent
from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action
from cardkit.boards.table import Part, Table
from cardkit.boards.widget import Board
from cardkit.cards import labels
from cardkit.drawing.layout import Layout, Seating
from cardkit.drawing.picture import draw
from cardkit.errors import CardkitError, IllegalMove
from cardkit.game import new_game
from cardkit.games.pinochle.layout import layout as pinochle_layout
from cardkit.games.pinochle.melds import all_melds
from cardkit.games.pinochle.tips import meld_title
from cardkit.games.pinochle.view import PinochleView
from cardkit.store.record import Record


class Spotting(Part):
    """The engine still pays every meld. This keeps a tally of those that the player saw in time."""

    def __init__(self, deal: int) -> None:
        super().__init__(table := Table(Record(new_game("pinochle", deal=deal, hands=1))))
        table.parts, table.draw = [self, Opponent(table)], self._draw
        self._begin()

    def _begin(self) -> None:
        self.table.record.commit("sort", seat=0, order="CDSH")
        self.spotted: dict[int, bool] = {}
        """For each meld that is settled, by its place in the view's list, whether it was claimed."""
        self.picked: list[str] | None = None
        """None unless a claim is being made."""

    def waiting(self) -> list[int]:
        """A nine of trump is left out, since it may be swapped away before it can be picked."""
        return [
            index
            for index, each in enumerate(self.table.game.view().melds)
            if each.seat == 0 and each.meld.kind != "dix" and index not in self.spotted
        ]

    def _draw(self, view: PinochleView, seating: Seating) -> Layout:
        waiting = self.waiting()
        hidden = sum(view.melds[index].meld.points for index in waiting)
        melds = tuple(each for index, each in enumerate(view.melds) if index not in waiting)
        points = view.meld_points[0] - hidden, view.meld_points[1]
        layout = pinochle_layout(replace(view, melds=melds, meld_points=points), seating)
        layout.arrangeable = False
        if self.picked is not None:
            for spot in layout.spots:
                spot.moves = {}
        return layout

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.title, scene.look = "Spot your own melds", look_of(self.table.visitor.settings)
        scene.data |= {"score": None, "spotted": sum(self.spotted.values())}
        scene.figures["Spotted"] = f"{sum(self.spotted.values())} of {len(self.spotted)}"
        if self.picked is not None:
            scene.glow, scene.prompt = self.picked[:], "Pick the cards of one meld, then press Check."
            scene.keys["Enter"] = "choose"
            scene.moves = [Button("Check", "check", "C", primary=True), Button("Cancel", "claim", "M")]
        elif self.table.legal_moves():
            scene.moves = [Button("Claim a meld", "claim", "C", primary=True)]
        scene.buttons.append(Button("New hand", "deal", "F8", primary=self.table.finished))
        scene.keys |= {button.key: button.action for button in scene.moves + scene.buttons}

    def holds_back(self, move: str, place: int | None) -> bool:
        if self.picked is not None:
            raise IllegalMove("Check or cancel your claim first.")
        for index in self.waiting():
            meld = self.table.game.view().melds[index].meld
            self.spotted[index] = False
            self.table.say(f"You missed {meld_title(meld)}: {labels(meld.cards)}.", "bad")
        return False

    def do_claim(self, action: Action) -> None:
        if not self.table.legal_moves():
            raise CardkitError("Wait for your turn.")
        self.picked = [] if self.picked is None else None

    def do_tap(self, action: Action) -> None:
        if self.picked is None or action.argument not in self.table.layout().cursor:
            raise CardkitError("To pick the cards of a meld, press Claim a meld, then click them in your hand.")
        if action.argument in self.picked:
            self.picked.remove(action.argument)
        else:
            self.picked.append(action.argument)

    def do_check(self, action: Action) -> None:
        layout, view = self.table.layout(), self.table.game.view()
        cards = sorted(felt.spot_named(layout, name).cards[0] for name in self.picked or ())
        self.picked = None
        for index in self.waiting():
            if sorted((meld := view.melds[index].meld).cards) == cards:
                self.spotted[index] = True
                return self.table.say(f"Yes: {meld_title(meld)}.", "good")
        if any(sorted(meld.cards) == cards for meld in all_melds(view.trump)):
            raise CardkitError("That scores nothing new: a card serves only once in each kind of meld.")
        raise CardkitError("Those cards are not a meld. Claim one meld at a time, with no extra cards.")

    def do_deal(self, action: Action) -> None:
        self.table.record = Record(new_game("pinochle", hands=1))
        self._begin()


def spot_melds(deal: int = 1) -> Board:
    """A board on which you play a hand, and claim each meld before you play your next card."""
    table = Spotting(deal).table
    still = draw(table.layout(), ["Spot your own melds", "▶ Run this cell to play"])
    return Board(table, "hand in which you spot your own melds", still)
