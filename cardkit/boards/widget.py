"""A board as an ipywidget."""

import os
from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar
from uuid import uuid4

from anywidget import AnyWidget
from IPython.display import publish_display_data
from ipywidgets import Widget, widget_serialization
from traitlets import Bool, Instance, TraitType, Unicode

from cardkit.boards import assets
from cardkit.boards.assets import SCRIPTS as SCRIPTS
from cardkit.boards.assets import STATIC as STATIC
from cardkit.boards.events import READINGS, Callback, Events
from cardkit.boards.host import LONGEST_ACTION as LONGEST_ACTION
from cardkit.boards.host import LONGEST_FIELDS as LONGEST_FIELDS
from cardkit.boards.host import SHORTEST_SECRET as SHORTEST_SECRET
from cardkit.boards.host import Host
from cardkit.boards.links import served
from cardkit.boards.scene import render
from cardkit.boards.screen import Screen
from cardkit.errors import BadOption
from cardkit.game import Game


class Assets(Widget):  # type: ignore[misc]
    """Every board in a kernel names this one widget, so what it holds is sent once."""

    script = Unicode(assets.script()).tag(sync=True)
    style = Unicode(assets.style()).tag(sync=True)
    art = Unicode(assets.art()).tag(sync=True)
    _shared: ClassVar["Assets | None"] = None

    @classmethod
    def shared(cls) -> "Assets":
        if cls._shared is None or cls._shared.comm is None:  # `Widget.close_all` closes it too
            cls._shared = cls()
        return cls._shared

    def set_state(self, sync_data: object) -> None:
        """No browser may change what another will run."""


class GameOnBoard(TraitType[Any, Any]):
    """Setting it only asks for a change. Its value follows the table."""

    def __set__(self, board: Any, game: object) -> None:
        if game is not board.game:
            board._act_from_python(partial(board.change_game, game))


def _keep_game(game: object) -> None:
    raise BadOption(
        "This board's game cannot be changed. Only a board from cardkit.board(game) takes another: "
        "a shared table, an exercise and a page keep their own."
    )


class Board(AnyWidget, Host):
    _esm = (STATIC / "loader.js").read_text(encoding="utf-8")
    scene = Unicode().tag(sync=True)
    _assets = Instance(Assets).tag(sync=True, **widget_serialization)
    _id = Unicode().tag(sync=True)
    # These stay in Python: a game holds its hidden cards, and an exercise may hide its score.
    game = GameOnBoard(None, allow_none=True)
    score = TraitType[Any, Any](None, allow_none=True, read_only=True)
    status = Unicode(None, allow_none=True, read_only=True)
    result = Unicode(None, allow_none=True, read_only=True)
    solved = Bool(False, read_only=True)

    def __init__(self, screen: Screen, description: str = "board", picture: str = "") -> None:
        """`picture` is the SVG that a stored notebook shows in the board's place."""
        self.describe(description, picture)
        self.change_game: Callable[[Game], None] = _keep_game
        self._events = Events(screen)
        self.host(screen)  # first, so that the scene goes in the message that opens the widget
        own_id = uuid4().hex
        super().__init__(model_id=own_id, _id=own_id, _assets=Assets.shared())
        self.on_msg(self._received)

    def describe(self, description: str, picture: str) -> None:
        self._description, self._picture = description, picture

    def on_move(self, callback: Callback, remove: bool = False) -> None:
        """Call `callback(game, move)` after each move that is played on this board's game, by anyone."""
        self._events.subscribe("on_move", callback, remove)

    def on_result(self, callback: Callback, remove: bool = False) -> None:
        """Call `callback(exercise, result)` after each try at this board's exercise: "right" or "wrong"."""
        self._events.subscribe("on_result", callback, remove)

    def _shown(self) -> None:
        for name, value in self._events.readings().items():
            self.set_trait(name, value)
        self._events.deliver()

    def notify_change(self, change: Any) -> None:
        """Observers wait with the callbacks, so that each finds every trait up to date, and may play a move."""
        if change["name"] in READINGS:
            self._events.add(f"observer of {change['name']}", partial(super().notify_change, change))
        else:
            super().notify_change(change)

    def set_state(self, sync_data: Mapping[str, object]) -> None:
        """A browser changes nothing. It is sent the true values again."""
        self.send_state([name for name in self.keys if name in sync_data])

    def _received(self, _: object, content: object, buffers: object) -> None:
        self.receive(content)

    def close(self) -> None:
        if hasattr(self, "screen"):
            self.screen.close()
        super().close()

    def __repr__(self) -> str:
        return f"<cardkit {self._description}: run this cell to play>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        if not bundle or served():
            return bundle
        if "JPY_SESSION_NAME" in os.environ:  # under a Jupyter server, which will save the output as it is
            publish_display_data({"text/html": self._still()})  # type: ignore[no-untyped-call]
        elif self._picture:
            bundle[0]["image/svg+xml"] = self._picture
        return bundle

    def _still(self) -> str:
        """An output of its own, which the live board hides. Reopened, it hides "model not found" instead."""
        picture = b64encode(self._picture.encode()).decode()
        return render("still.html", id=self.model_id, picture=picture, description=self._description)
