"""A game in progress: its options, its start and its moves."""

from collections.abc import Callable, Iterable, Mapping
from random import SystemRandom
from typing import Any

from cardkit.cards import read_deck
from cardkit.drawing.layout import Seating
from cardkit.drawing.picture import draw_with_figures
from cardkit.errors import BadDeck, BadOption, BadSave, CardkitError, IllegalMove, UnreadableMove, quoted
from cardkit.formats import Format
from cardkit.registry import find_rules, layout_of, variants_of
from cardkit.rules.description import Described
from cardkit.rules.options import Number, Value
from cardkit.rules.position import Position, Score
from cardkit.shuffle import Dealer, Shuffled, Stacked

DEAL_NUMBER = Number("Deal number", 0, 10**18)
GIVE_UP = "X"
SAVE = Format("cardkit-game", 1, "saved game", BadSave, most_bytes=1_000_000)
Deck = str | Iterable[str]


class Game:
    """Make one with `new_game` or `loads`."""

    def __init__(self, rules: type[Position], options: Mapping[str, Value], start: Dealer | Described) -> None:
        self.rules = rules
        self.options = dict(options)
        self.start = start
        self.assisted = False
        """Whether the player has undone a move or had help."""
        self.revision = 0
        """Rises at every change, undo included."""
        self.watchers: list[Callable[[], None]] = []
        """Called after every change."""
        self.positions = [
            rules.described(start, **options) if isinstance(start, Described) else rules.deal(start, **options)
        ]
        """The opening position, and the one after each step. These hold the hidden cards too."""
        self.steps: list[str] = []
        """The moves played, and a last "X" if the player gave up."""
        self.undone: list[str] = []
        """The steps that redo would take, the next one last."""
        self.played: list[str] = []
        """Every move that `play` has made, even if it was undone later."""
        self._legal = self.position.moves()
        self._stuck = -1, False

    @property
    def name(self) -> str:
        """As given to `new_game`. The coach, the table and the store go by `rules.name`, which tells variants apart."""
        return self.rules.variant_of or self.rules.name

    @property
    def deal(self) -> int | None:
        """The deal number, if the game was dealt from one."""
        seed = self.start.seed if isinstance(self.start, Shuffled) else None
        return seed if isinstance(seed, int) else None

    @property
    def shuffle(self) -> str | None:
        return self.start.shuffle if isinstance(self.start, Shuffled) else None

    @property
    def rule_set(self) -> str:
        """The first rule set that has this game's options, or "custom"."""
        return rule_set_of(self.rules, self.options)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def resigned(self) -> bool:
        return self.steps[-1:] == [GIVE_UP]

    @property
    def moves(self) -> list[str]:
        """The moves played so far."""
        return self.steps[:-1] if self.resigned else self.steps[:]

    @property
    def score(self) -> Score:
        return self.position.score

    @property
    def status(self) -> str:
        if self._legal:
            return "playing"
        if self.resigned:
            return "lost" if self.rules.seats == 1 else "over"
        return self.position.status

    @property
    def perfect(self) -> bool:
        return self.position.perfect

    @property
    def stuck(self) -> bool:
        if self._stuck[0] != self.revision:  # it takes a search
            self._stuck = self.revision, not self.resigned and self.position.stuck
        return self._stuck[1]

    @property
    def turn(self) -> int:
        return self.position.turn

    def view(self, seat: int = 0) -> Any:
        """All that a seat has seen, and nothing else."""
        Number("Seat", 0, self.rules.seats - 1).check("seat", seat)
        return self.position.view(seat)

    def legal_moves(self) -> list[str]:
        return self._legal[:]

    def check(self, move: object) -> str:
        """Return a legal move in its standard spelling, or raise IllegalMove with the reason."""
        if isinstance(move, str) and move in self._legal:
            return move
        if not self._legal:
            raise IllegalMove("The game is over. Undo a move, or start a new game.")
        spelled = self.rules.spell(str(move)) if isinstance(move, str | int) else ""
        if spelled in self._legal:
            return spelled
        if spelled == GIVE_UP:
            raise IllegalMove("Giving up is not a move: call resign().")
        if reason := self.position.why_not(spelled):
            raise IllegalMove(reason)
        raise UnreadableMove(f"{quoted(move)} is not a move. {self.rules.title} has {self.rules.notation}.")

    def play(self, move: object) -> None:
        step = self.check(move)
        self.undone.clear()
        self._take(step, new=True)

    def resign(self) -> None:
        if not self._legal:
            raise IllegalMove("The game is already over.")
        self.undone.clear()
        self._take(GIVE_UP)

    def undo(self) -> None:
        """Take back one move, with the automatic moves that followed it, or take back giving up."""
        if not self.steps:
            raise CardkitError("There is no move to undo.")
        self.undone.append(self.steps.pop())
        self.positions.pop()
        self.assisted = True
        self._changed(self.position.moves())

    def redo(self) -> None:
        if not self.undone:
            raise CardkitError("There is no move to redo.")
        self._take(self.undone.pop())

    def _take(self, step: str, new: bool = False) -> None:
        giving_up = step == GIVE_UP
        position = self.positions[-1] if giving_up else self.positions[-1].after(step)
        self.positions.append(position)
        self.steps.append(step)
        if new:
            self.played.append(step)
        self._changed([] if giving_up else position.moves())

    def _changed(self, legal: list[str]) -> None:
        self._legal = legal
        self.revision += 1
        for watcher in self.watchers:
            watcher()

    def restarted(self) -> "Game":
        """A new game from the same start."""
        return Game(self.rules, self.options, self.start)

    def dumps(self) -> str:
        """The game as versioned JSON, which `cardkit.loads` reads."""
        saved = {
            "game": self.rules.name,
            "options": self.options,
            "start": _write_start(self.start),
            "moves": self.steps,
            "redo": self.undone[::-1],
            "assisted": self.assisted,
        }
        return SAVE.dumps(saved)

    @property
    def heading(self) -> str:
        """The deal and rules. A two-player deal number would give the other hand away, so it waits for the end."""
        parts = []
        if self.deal is not None and (self.rules.seats == 1 or self.status != "playing"):
            parts.append(f"Deal {self.deal}")
        if len(self.rules.rule_sets) > 1:
            parts.append(f"{self.rule_set} rules")
        if self.shuffle and len(self.rules.shuffles) > 1:
            parts.append(f"{self.shuffle} shuffle")
        return " · ".join(parts)

    def picture(self, caption: str = "") -> str:
        """The position as seat 0 sees it, in SVG."""
        before = self.positions[-2].view(0) if self.steps else None
        layout = layout_of(self.rules.name)(self.view(), Seating(before, names=("Seat 0", "Seat 1")))
        title = [self.rules.title, self.heading, "" if self.status == "playing" else self.status]
        return draw_with_figures(layout, " · ".join(filter(None, title)), caption)

    def __getstate__(self) -> dict[str, Any]:
        # A copy must not move the original's boards.
        return {**vars(self), "watchers": []}

    def __repr__(self) -> str:
        deal = f", deal {self.deal}" if self.deal is not None and self.rules.seats == 1 else ""
        return f"<{self.rules.title}{deal}: {self.status}, score {self.score}, {len(self.moves)} moves played>"

    def _repr_svg_(self) -> str:
        return self.picture()


def _write_start(start: Dealer | Described) -> dict[str, object]:
    if isinstance(start, Described):
        return {"position": dict(start.parts)}
    if isinstance(start, Stacked):
        return {"decks": [" ".join(deck) for deck in start.decks]}
    return {"deal" if isinstance(start.seed, int) else "seed": start.seed, "shuffle": start.shuffle}


def new_game(
    game: str,
    *,
    deal: int | None = None,
    deck: Deck | None = None,
    decks: Iterable[Deck] | None = None,
    position: Mapping[str, object] | None = None,
    rules: str = "house",
    shuffle: str | None = None,
    **options: object,
) -> Game:
    """Start a game from a deal number (random if none is given), a deck, a deck for each hand, or a position."""
    kind = find_rules(game, rules)
    chosen = choose_options(kind, rules, options)
    shuffle = choose_shuffle(kind, shuffle)
    if sum(start is not None for start in (deal, deck, decks, position)) > 1:
        raise BadOption("Give only one of deal, deck and decks, or a position.")
    if position is not None:
        return Game(kind, chosen, Described.read(position))
    if deck is not None or decks is not None:
        return Game(kind, chosen, stack_decks(kind, chosen, decks if deck is None else [deck]))
    number = any_deal() if deal is None else DEAL_NUMBER.whole("deal", deal)
    return Game(kind, chosen, Shuffled(number, shuffle))


def any_deal() -> int:
    """A random deal number that is short enough to read out."""
    return SystemRandom().randint(1, 999_999)


def choose_options(kind: type[Position], rules: object, options: Mapping[str, object]) -> dict[str, Value]:
    """A rule set's option values, overridden by those given by name."""
    if rules == "house" and rules not in kind.rule_sets:  # the default, where a variant was named itself
        rules = next(iter(kind.rule_sets))
    variants = {name: each for each in variants_of(kind) for name in each.rule_sets}
    chosen = dict(kind.rule_sets[_one_of(kind, "rule set", rules, {**kind.rule_sets, **variants})])
    for name, value in options.items():
        for rule_set, variant in variants.items():
            if name in variant.options and name not in kind.options:
                raise BadOption(f'{name} is an option of the {rule_set} rules only. Add rules="{rule_set}".')
        _one_of(kind, "option", name, kind.options, fold_case=False)
        chosen[name] = kind.options[name].check(name, value)
    return chosen


def rule_set_of(kind: type[Position], options: Mapping[str, Value]) -> str:
    return next((name for name, values in kind.rule_sets.items() if values == options), "custom")


def choose_shuffle(kind: type[Position], shuffle: object) -> str:
    return kind.shuffles[0] if shuffle is None else _one_of(kind, "shuffle", shuffle, kind.shuffles)


def stack_decks(kind: type[Position], options: Mapping[str, Value], decks: object) -> Stacked:
    if isinstance(decks, str) or not isinstance(decks, Iterable):
        raise BadDeck(f"decks must be a list of decks, not {quoted(decks)}.")
    read = tuple(read_deck(deck, kind.pack) for deck in decks)
    if len(read) != (needed := kind.decks_needed(options)):
        advice = f" Set {kind.length_option}=1, or give decks= a deck for each hand." if needed > 1 else ""
        raise BadDeck(f"This game needs {needed} deck{'s' * (needed > 1)}, not {len(read)}.{advice}")
    return Stacked(read)


def _one_of(
    kind: type[Position], what: str, value: object, valid: Iterable[str], fold_case: bool = True
) -> str:
    name = value.strip().lower() if fold_case and isinstance(value, str) else value
    if not isinstance(name, str) or name not in valid:
        raise BadOption(f"{kind.title} has no {what} {quoted(value)}. It has: {', '.join(valid) or 'none'}.")
    return name
