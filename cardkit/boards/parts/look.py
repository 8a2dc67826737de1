"""Colours and sound."""

from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.table import Part
from cardkit.drawing.layout import Layout
from cardkit.errors import StoreError
from cardkit.store.players import Settings, save_settings

BORDERS = {"walnut": "#4a2c17", "navy": "#1d3557", "claret": "#6b1d2f", "black": "#16181d", "brass": "#9a7b2e"}
BACKS = {"blue": "#23508f", "red": "#9d1c2b", "purple": "#55348b", "teal": "#0d6570", "amber": "#a2570b"}
DECKS = ("two-colour", "four-colour", "monochrome")
OCTAVE = 12


def look_of(settings: Settings) -> dict[str, object]:
    return {
        "border": list(BORDERS.values())[settings.border % len(BORDERS)],
        "back": list(BACKS.values())[settings.back % len(BACKS)],
        "deck": settings.deck,
        "sound": settings.sound,
        "pitch": settings.pitch,
    }


def change(visitor: Visitor, **changes: object) -> None:
    """Change settings now, and keep them if the store allows."""
    vars(visitor.settings).update(changes)
    try:
        save_settings(visitor.store, visitor.player, visitor.settings)
    except StoreError as error:
        raise StoreError(f"That setting will last only until this page is closed. {error}") from error


class Look(Part):
    def decorate(self, scene: Scene, layout: Layout) -> None:
        settings = self.table.visitor.settings
        scene.look = look_of(settings)
        scene.keys |= {"F2": "border", "F3": "back -1", "F4": "back 1", "F10": "sound"}
        scene.menu += [
            Button("Next border colour", "border", "F2"),
            Button("Previous card back", "back -1", "F3"),
            Button("Next card back", "back 1", "F4"),
            *(
                Button(f"{deck.capitalize()} cards", f"deck {deck}", enabled=deck != settings.deck)
                for deck in DECKS
            ),
            Button("Sound off" if settings.sound else "Sound on", "sound", "F10"),
        ]
        if not layout.arrangeable:
            scene.keys |= {"ArrowLeft": "pitch -1", "ArrowRight": "pitch 1"}
            scene.menu += [Button("Lower pitch", "pitch -1", "←"), Button("Higher pitch", "pitch 1", "→")]

    def do_border(self, action: Action) -> None:
        border = (self.table.visitor.settings.border + 1) % len(BORDERS)
        self.table.say(f"The border is {list(BORDERS)[border]}.")
        change(self.table.visitor, border=border)

    def do_back(self, action: Action) -> None:
        back = (self.table.visitor.settings.back + action.number()) % len(BACKS)
        self.table.say(f"The card backs are {list(BACKS)[back]}.")
        change(self.table.visitor, back=back)

    def do_deck(self, action: Action) -> None:
        if action.argument in DECKS:
            self.table.say(f"The cards are {action.argument}.")
            change(self.table.visitor, deck=action.argument)

    def do_sound(self, action: Action) -> None:
        sound = not self.table.visitor.settings.sound
        self.table.say(f"Sound is {'on' if sound else 'off'}.")
        change(self.table.visitor, sound=sound)

    def do_pitch(self, action: Action) -> None:
        settings = self.table.visitor.settings
        pitch = max(-OCTAVE, min(OCTAVE, settings.pitch + action.number()))
        self.table.say(f"Card sound pitch: {pitch:+d}." + " Sound is off." * (not settings.sound))
        change(self.table.visitor, pitch=pitch)
