"""A board as an ipywidget."""

import os
from base64 import b64encode
from typing import Any, ClassVar
from uuid import uuid4

from anywidget import AnyWidget
from IPython.display import publish_display_data
from ipywidgets import Widget, widget_serialization
from traitlets import Instance, Unicode

from cardkit.boards import assets
from cardkit.boards.assets import SCRIPTS as SCRIPTS
from cardkit.boards.assets import STATIC as STATIC
from cardkit.boards.host import LONGEST_ACTION as LONGEST_ACTION
from cardkit.boards.host import LONGEST_FIELDS as LONGEST_FIELDS
from cardkit.boards.host import SHORTEST_SECRET as SHORTEST_SECRET
from cardkit.boards.host import Host
from cardkit.boards.links import served
from cardkit.boards.scene import render
from cardkit.boards.screen import Screen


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


class Board(AnyWidget, Host):
    _esm = (STATIC / "loader.js").read_text(encoding="utf-8")
    # A browser can overwrite these, so Python never reads them back.
    scene = Unicode().tag(sync=True)
    _assets = Instance(Assets).tag(sync=True, **widget_serialization)
    _id = Unicode().tag(sync=True)

    def __init__(self, screen: Screen, description: str = "board", picture: str = "") -> None:
        """`picture` is the SVG that a stored notebook shows in the board's place."""
        self._description, self._picture = description, picture
        self.host(screen)  # first, so that the scene goes in the message that opens the widget
        own_id = uuid4().hex
        super().__init__(model_id=own_id, _id=own_id, _assets=Assets.shared())
        self.on_msg(self._received)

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
