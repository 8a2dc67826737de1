"""Learn, teach and play card games in Jupyter. Names load on first use, so the engine needs no widgets."""

import os

from lazy_loader import attach_stub

from cardkit import moved as moved

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)  # the names are in __init__.pyi

if os.environ.get("CARDKIT_GAMES"):
    from cardkit.own_games import load_inherited_games

    # All is in place. Without this, a thread that a games file waits for would itself wait for this import.
    __spec__._initializing = False  # type: ignore[attr-defined]
    load_inherited_games()
