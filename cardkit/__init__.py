"""Learn, teach and play card games in Jupyter. Names load on first use, so the engine needs no widgets."""

from lazy_loader import attach_stub

from cardkit import moved as moved

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)  # the names are in __init__.pyi
