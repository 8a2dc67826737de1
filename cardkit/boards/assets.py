"""The script, style and card art that every board needs."""

from pathlib import Path

from cardkit.cards import DECK, UNSEEN
from cardkit.drawing.art import definitions

STATIC = Path(__file__).parent / "static"
# The browser loads one module, so the scripts are joined, and share one scope.
SCRIPTS: tuple[str, ...] = (
    "dom",
    "patch",
    "link",
    "sound",
    "show",
    "felt",
    "gestures",
    "keys",
    "panel",
    "runner",
    "main",
)
SCRIPTS += ("drafts",)


def script() -> str:
    return "\n".join((STATIC / f"{name}.js").read_text("utf-8") for name in SCRIPTS)


def style() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))


def art() -> str:
    return definitions([*DECK, UNSEEN])
