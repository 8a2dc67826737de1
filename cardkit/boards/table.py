"""A game on the felt, seen from one seat. All else that it does comes from its parts."""

from collections.abc import Callable, Mapping
from typing import Any

from cardkit.boards import felt
from cardkit.boards.playable import Playable, offer_gathering
from cardkit.boards.scene import Button, Dialog, Message, Scene, render
from cardkit.boards.screen import Action, Screen, Visitor, positional
from cardkit.boards.thinker import Thinker
from cardkit.drawing.layout import Layout, Seating
from cardkit.errors import IllegalMove
from cardkit.game import Game
from cardkit.registry import layout_of
from cardkit.rules.position import must_pass, won_by
from cardkit.store.record import Record

PASS_MS = 700


def _key_for(layout: Layout, move: str) -> str:
    return min((key for key, action in layout.keys.items() if action == f"play {move}"), key=len, default="")


def note_help(table: "Table") -> None:
    if not table.game.assisted:
        table.record.commit("help")


class Part:
    """A feature of a table. Its `do_` methods are the table's too, and come before the table's own."""

    def __init__(self, table: "Table") -> None:
        self.table = table

    def greet(self) -> None:
        """The table has a new visitor."""

    def update(self) -> None:
        """A scene is about to be made."""

    def cover(self) -> Scene | None:
        """A page to show in place of the cards. While there is one, only this part's actions are on offer."""
        return None

    def decorate(self, scene: Scene, layout: Layout) -> None:
        """Add this feature's buttons, keys and messages."""

    def holds_back(self, move: str, place: int | None) -> bool:
        """Return True to stop a legal move that the player has made."""
        return False

    def close(self) -> None:
        """Stop any background work."""


class Table(Playable):
    def __init__(self, record: Record, seat: int = 0) -> None:
        super().__init__()
        self.record, self.seat = record, seat
        self.parts: list[Part] = []
        self.thinker = Thinker(lambda: self.refresh())
        self.dialog: Callable[[Scene], Dialog] | None = None
        self.fanned = False
        self.replay_at: int | None = None
        """The earlier step being shown, if any."""
        self.names = Seating.names
        self.locked = ""
        """Why no move can be made here, if none can."""
        self.onlooker = False
        self.draw: Callable[[Any, Seating], Layout] = lambda *seen: layout_of(self.game.rules.name)(*seen)
        self.query: Callable[[], Mapping[str, object]] = dict
        """Gives the table's `address`."""
        self.said_at: dict[str, str] = {}
        """Things that need saying only once, each with the position at which it was said."""
        self._aside: tuple[str, Screen | None] = "", None

    @property
    def aside(self) -> Screen | None:
        """What is being tried or shown in place of the game. It ends if the game moves on."""
        return self._aside[1] if self._aside[0] == self.position_key else None

    @aside.setter
    def aside(self, screen: Screen | None) -> None:
        self._aside, self.dialog = (self.position_key, screen), None

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def revision(self) -> str:
        arranged = sum(held.changes for held in self.record.hands[self.seat : self.seat + 1])
        return f"{self.position_key}:{arranged}" + (f":{self.aside.revision}" if self.aside else "")

    @property
    def position_key(self) -> str:
        return f"{self.record.id}:{self.game.revision}"

    @property
    def step(self) -> int:
        return len(self.game.steps) if self.replay_at is None else min(self.replay_at, len(self.game.steps))

    @property
    def finished(self) -> bool:
        return self.game.status != "playing" or self.game.stuck

    def moves_for(self, seat: int) -> list[str]:
        if self.replay_at is not None or self.game.status != "playing":
            return []
        return list(self.game.view(seat).moves())

    def legal_moves(self) -> list[str]:
        """What the person at this board may play now."""
        return [] if self.locked or self.onlooker else self.moves_for(self.seat)

    @property
    def passing(self) -> bool:
        """Whether the table is about to end this player's turn for them, since there is nothing else to do."""
        return must_pass(self.game.position) and bool(self.legal_moves())

    def view(self) -> Any:
        position = self.game.positions[self.step]
        return position.onlookers_view() if self.onlooker and not self.finished else position.view(self.seat)

    def seating(self) -> Seating:
        positions, step, hands = self.game.positions, self.step, self.record.hands
        before = positions[step - 1].view(self.seat) if step else None
        if not hands:
            return Seating(before)
        if self.replay_at is not None:
            revealed = positions[step].view(1 - self.seat).hand if self.game.status != "playing" else None
            return Seating(before, self.names, other_hand=revealed)
        own, other = hands[self.seat], hands[1 - self.seat]
        if self.onlooker and not self.finished:
            return Seating(None, self.names, None, None, other.played_from, other.drawn_to)
        return Seating(before, self.names, tuple(own.cards), None, other.played_from, other.drawn_to)

    def layout(self) -> Layout:
        layout = self.draw(self.view(), self.seating())
        if self.fanned:
            layout.fan_out()
        return layout

    def scene(self) -> Scene:
        for part in self.parts:
            part.update()
        if self.aside:
            return self.aside.scene()
        return next(filter(None, (part.cover() for part in self.parts)), None) or self.felt_scene()

    def felt_scene(self) -> Scene:
        game, layout, legal = self.game, self.layout(), self.legal_moves()
        score = ",".join(map(str, game.score)) if isinstance(game.score, tuple) else game.score
        scene = Scene(
            revision=self.revision,
            title=game.rules.title,
            subtitle=game.heading,
            data={"game": game.name, "score": score, "status": game.status, "moves": len(game.moves)},
            felt=felt.describe(layout, legal),
            html=render("log.html", layout=layout) if layout.log else "",
            figures=layout.figures,
            scores=layout.scores,
            race=layout.race,
            prompt="" if self.finished else layout.prompt,
            messages=[Message(text) for text in layout.news] + self.ending(layout),
            keys=dict(layout.keys),
        )
        if game.rules.seats > 1:
            scene.data["turn"] = "yours" if legal else "theirs"
        if not self.finished:
            scene.moves = [
                Button(name, f"play {move}", _key_for(layout, move), move in legal)
                for name, move in layout.buttons.items()
            ]
            offer_gathering(scene, layout)
        if self.passing:
            scene.auto = "pass", PASS_MS
        if any(spot.readable for spot in layout.spots):
            scene.keys["V"] = "fan"
            scene.moves.append(Button("Close up piles" if self.fanned else "Fan out piles", "fan", "V"))
        self.decorate(scene, layout)
        for part in self.parts:
            part.decorate(scene, layout)
        scene.messages += self.notes
        scene.buttons.append(Button("Help", "help", "F5"))
        if scene.menu:
            scene.buttons.append(Button("Menu", "menu"))
        scene.keys |= {"F5": "help", "Home": "redraw"}
        showing = {card for spot in layout.spots for card in spot.cards}
        scene.marks = {card: word for card, word in scene.marks.items() if card in showing}
        if self.dialog:
            scene.dialog = self.dialog(scene)
        return scene

    def decorate(self, scene: Scene, layout: Layout) -> None:
        """An exercise's own share of the scene, added before its parts'."""

    def ending(self, layout: Layout) -> list[Message]:
        game = self.game
        if not self.finished or self.replay_at is not None:
            return []
        if layout.outcome or game.status == "won":
            beaten = game.rules.seats > 1 and not self.onlooker and won_by(game.position, 1 - self.seat)
            return [
                Message(layout.outcome or f"You won! Your score is {game.score}.", "lost" if beaten else "good")
            ]
        if game.resigned:
            return [Message("You gave up, so this game is lost.", "lost")]
        if self.game.stuck:
            return [Message("You are stuck: no card can be scored again. Undo, or start a new game.", "lost")]
        return [Message(f"No move is left, so this game is lost. Your score is {game.score}.", "lost")]

    def actors(self) -> list[object]:
        if self.aside:
            return [self.aside]
        covering: list[object] = [part for part in self.parts if part.cover()]
        return covering[:1] or [*self.parts, self]

    def address(self) -> Mapping[str, object]:
        return self.query()

    def greet(self, visitor: Visitor) -> None:
        if visitor.player != self.visitor.player:
            self.aside = None
        super().greet(visitor)
        for part in self.parts:
            part.greet()

    def close(self) -> None:
        self.thinker.forget()
        for part in self.parts:
            part.close()

    def attempt(self, move: str, place: int | None = None) -> None:
        """The player has made a move, by any means."""
        if self.locked:
            raise IllegalMove(self.locked)
        if self.replay_at is not None:
            raise IllegalMove("This is a replay. Close it to play.")
        if self.game.status == "playing" and not self.legal_moves():
            raise IllegalMove("It is not your turn.")
        self.propose(self.game.check(move), place)

    def propose(self, move: str, place: int | None = None) -> None:
        if not any(part.holds_back(move, place) for part in self.parts):
            self.play(move, place)

    def play(self, move: str, place: int | None = None) -> None:
        self.record.play(move, place)

    def go_to(self, step: int) -> None:
        earlier, finished, self.replay_at = self.record.id, self.finished, None
        self.record.commit("go_to", step=step)
        if finished and self.record.id != earlier:
            self.say("This is a new, assisted game. The earlier result stays in History.")

    @positional
    def do_pass(self, action: Action) -> None:
        if self.passing:
            self.play(self.legal_moves()[0])

    def do_fan(self, action: Action) -> None:
        plain = len(self.layout().spots)
        self.fanned = not self.fanned
        if self.fanned and len(self.layout().spots) == plain:
            self.say("Every card that you have seen is already showing. Piles will fan out as they grow.")

    def do_redraw(self, action: Action) -> None:
        self.thinker.forget()
        self.record.catch_up()

    def do_close(self, action: Action) -> None:
        self.dialog = None

    def do_help(self, action: Action) -> None:
        def dialog(scene: Scene) -> Dialog:
            rules = self.game.rules
            options = rules.in_words(self.game.options)
            shortcuts = [button for button in scene.buttons + scene.menu if button.key]
            html = render(
                "help.html", rules=rules, options=options, keys=self.layout().key_help, more=shortcuts
            )
            return Dialog(f"How to play {rules.title}", html)

        self.dialog = dialog

    def do_menu(self, action: Action) -> None:
        self.dialog = lambda scene: Dialog("Menu", buttons=scene.menu, style="menu")
