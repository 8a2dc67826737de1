"""The property tests, for anyone's game. They play seeded random games, so a failure can be repeated."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from cardkit.cards import FACE_DOWN, UNSEEN, Card, face_up, labels
from cardkit.drawing.layout import Layout, Seating
from cardkit.errors import BadOption, BadRules, quoted
from cardkit.game import Game, choose_options
from cardkit.registry import GAMES, find_rules, layout_of, variants_of
from cardkit.rules.hiding import cards_in
from cardkit.rules.options import Number
from cardkit.rules.position import Patience, Position, lead_of
from cardkit.saves import loads
from cardkit.shuffle import Generator, Shuffled, Stacked

LONGEST_GAME = 120
SWAPS = 3
NONSENSE = ("", "?", "0", "99", "ZZ", "AS+", "é")
Draw = Callable[[Any, Seating], Layout]


def check_game(
    rules: type[Position] | str, layout: Draw | None = None, *, deals: int = 3, **options: object
) -> None:
    """Raise BadRules, with a deal and moves that show the fault, unless the game keeps every promise.

    Each rule set is tried, with these options. The layout is the registered one unless it is given.
    """
    kind = find_rules(rules) if isinstance(rules, str) else rules
    if not (isinstance(kind, type) and issubclass(kind, Position)):
        raise BadOption(f"check_game needs a game's rules class or its name, not {quoted(rules)}.")
    if not (layout is None or callable(layout)):
        raise BadOption(f"A layout is a function of a view and a seating, not {quoted(layout)}.")
    variants = variants_of(kind) if isinstance(rules, str) and not layout else []
    fitting = [each for each in (kind, *variants) if options.keys() <= each.options.keys()]
    for each in fitting or [kind]:
        _check_rule_sets(each, layout, deals, options)


def _check_rule_sets(kind: type[Position], layout: Draw | None, deals: int, options: dict[str, object]) -> None:
    known = (name for each in kind.__mro__ for name, entry in GAMES.items() if entry.rules is each)
    layout = layout or next(map(layout_of, known), None)
    for rule_set in kind.rule_sets:
        chosen = choose_options(kind, rule_set, {**kind.lasting(1), **options})
        for deal in range(1, Number("deals", 1, 100_000).whole("deals", deals) + 1):
            trial = Trial(kind, layout, chosen, deal)
            try:
                trial.run()
            except Exception as error:
                fault = (
                    str(error) if isinstance(error, Broken) else f"It raised {type(error).__name__}: {error}"
                )
                raise BadRules(
                    f"{kind.__name__}, with deal={deal}, shuffle='random' and options {chosen}, "
                    f"after the moves {trial.moves}: {fault}",
                    deal,
                    trial.moves,
                ) from (None if isinstance(error, Broken) else error)


class Broken(Exception):
    pass


def expect(condition: object, fault: str) -> None:
    if not condition:
        raise Broken(fault)


@dataclass
class Trial:
    rules: type[Position]
    layout: Draw | None
    options: dict[str, Any]
    deal: int
    moves: list[str] = field(default_factory=list)
    """Those played so far."""
    notation: set[str] = field(default_factory=set)
    """Every move that has been met, legal or not."""

    def run(self) -> None:
        self._check_class()
        game, generator = Game(self.rules, self.options, Shuffled(self.deal, "random")), Generator(self.deal, 0)
        stuck_on: int | None = None
        while True:
            self._check_position(game.position)
            self._check_moves(game.position)
            score = lead_of(game.position, 0)
            expect(stuck_on is None or score <= stuck_on, "It said that it was stuck, yet a card has scored.")
            if stuck_on is None and len(self.moves) % 10 == 0 and game.stuck:
                stuck_on = score
            if not game.legal_moves() or len(self.moves) == LONGEST_GAME:
                break
            self.moves.append(generator.choice(game.legal_moves()))
            game.play(self.moves[-1])
        again = game.restarted()
        for move in game.moves:
            again.play(move)
        expect(
            again.positions == game.positions, "The same deal and moves gave another position the second time."
        )
        if self.rules in (entry.rules for entry in GAMES.values()):
            expect(loads(game.dumps()).positions == game.positions, "Saving and loading changed the game.")
        for seat in range(self.rules.seats):
            self._check_secrets(game, seat, generator)

    def _check_class(self) -> None:
        rules = self.rules
        expect(hasattr(rules, "notation"), "It needs a `notation`: its moves, in a phrase.")
        expect(not isinstance(rules.instructions, str), "`instructions` is a tuple of paragraphs: add a comma.")
        expect(
            "house" in rules.rule_sets or any(vars(each).get("variant_of") for each in rules.__mro__),
            "`rule_sets` needs one called house, which is the default.",
        )
        for name, option in rules.options.items():
            expect(name in self.options, f"Each of the `rule_sets` must give the option {name} a value.")
            option.check(name, self.options[name])

    def _check_position(self, position: Position) -> None:
        try:
            hash(position)
        except TypeError:
            raise Broken(
                "A position must never change: make it a frozen dataclass, with tuples for piles."
            ) from None
        held, pack = Counter(face_up(position.all_cards())), Counter(position.pack)
        expect(not pack - held, f"It has lost {labels(pack - held)}. Keep every card in some field.")
        expect(not held - pack, f"It holds {labels(held - pack)} too often, by its `all_cards`.")
        expect(
            bool(position.moves()) == (position.status == "playing"),
            "It must have moves just while it is playing.",
        )
        for seat in range(position.seats):
            view = position.view(seat)
            shown = set(cards_in(view))
            allowed = cards_in(Patience.view(position)) if isinstance(position, Patience) else shown - FACE_DOWN
            leaked = face_up(sorted(shown - {UNSEEN, *allowed}))
            expect(not leaked, f"Its view leaks {labels(leaked)}, which the player has not seen.")
            if seat == position.turn:
                expect(
                    view.moves() == position.moves(), "The legal moves depend on a card that the view hides."
                )
            expect(
                hasattr(view, "unseen") or not hasattr(view, "guess"), "A view with `guess` needs `unseen` too."
            )
            if isinstance(view, Position):
                expect(
                    view.guess(Generator(0)).view(seat) == view, "A guess at the unseen cards has another view."
                )

    def _check_moves(self, position: Position) -> None:
        legal = position.moves()
        expect(len(set(legal)) == len(legal), f"A legal move is listed twice, in {legal}.")
        self.notation.update(legal, position.all_moves)
        layout = self._laid_out(position, position.turn)
        for move in legal:
            expect(isinstance(move, str), f"{move!r} cannot be typed: a move is a string.")
            expect(move != "X", "'X' cannot be typed: it means giving up.")
            read = position.spell(move)
            expect(
                read == move, f"{move!r} cannot be typed: it is read as {read!r}. Rename it, or write `spell`."
            )
            if layout and move not in layout.buttons.values():
                places = layout.places_of(move)
                expect(places, f"The layout has no spot or button that makes the move {move}.")
                expect(places[1:] or places[0].tap == move, f"The move {move} goes to an id that no spot has.")
        for move in sorted(self.notation.difference(legal)) if legal else ():
            expect(position.why_not(move), f"{move} is not legal, but why_not gives no reason.")
        for text in NONSENSE if legal else ():
            position.why_not(text)

    def _laid_out(self, position: Position, seat: int, before: Position | None = None) -> Layout | None:
        seating = Seating(before.view(seat) if before else None)
        return self.layout(position.view(seat), seating) if self.layout else None

    def _sight(self, position: Position, seat: int, before: Position | None) -> tuple[list[Card], object]:
        """The cards that the player can read, and all else that they are shown."""
        layout = self._laid_out(position, seat, before)
        if layout is None:
            return cards_in(position.view(seat)), position.view(seat).moves()
        drawn = [card for spot in layout.spots for card in spot.cards[0 if spot.readable else -spot.spread :]]
        cards = [card if card.rank else UNSEEN for card in drawn]
        words = [(spot.label, spot.note, len(spot.cards)) for spot in layout.spots]
        return cards, (words, layout.figures, layout.scores, layout.news, layout.log, layout.prompt)

    def _check_secrets(self, game: Game, seat: int, generator: Generator) -> None:
        """Two deals that have looked the same so far must give the same view, and the same refusals."""
        moves, befores = game.moves, [None, *game.positions]
        sights = [
            self._sight(each, seat, before) for each, before in zip(game.positions, befores, strict=False)
        ]
        for last in 0, generator.below(len(moves) + 1):
            seen = {card for cards, _ in sights[: last + 1] for card in cards}
            for other in self._other_deals(seen, generator):
                before = None
                for step, position in enumerate(game.positions[: last + 1]):
                    if self._sight(other, seat, before) != sights[step]:
                        break
                    self.moves = moves[:step]
                    self._compare(position, other, seat)
                    if step < last and moves[step] not in other.moves():
                        break
                    before, other = other, other.after(moves[step]) if step < last else other

    def _other_deals(self, seen: set[Card], generator: Generator) -> Iterator[Position]:
        """With all the other cards shuffled, then with just two swapped, which fewer deals would notice."""
        dealer = Shuffled(self.deal, "random")
        to_a_target = self.options.get(self.rules.length_option, 1) is None
        decks = LONGEST_GAME if to_a_target else self.rules.decks_needed(self.options)
        deck, *later = (dealer.deck(self.rules.pack, 1 + at) for at in range(decks))
        places = [at for at, card in enumerate(deck) if card not in seen]
        for count in (len(places), *[2] * SWAPS) if places else ():
            chosen = generator.shuffled(places)[:count]
            moved = dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))
            changed = tuple(deck[moved.get(at, at)] for at in range(len(deck)))
            yield self.rules.deal(Stacked((changed, *later)), **self.options)

    def _compare(self, position: Position, other: Position, seat: int) -> None:
        view, twin = position.view(seat), other.view(seat)
        if view != twin:
            parts = " and ".join(name for name, value in vars(view).items() if vars(twin).get(name) != value)
            raise Broken(
                f"Its view leaks a card through {parts}: that changes with cards which the table has never shown. "
                "Lay such cards with face_down, in the rules themselves."
            )
        for move in (
            sorted(self.notation.difference(position.moves()))
            if position.turn == seat and position.moves()
            else ()
        ):
            expect(
                position.why_not(move) == other.why_not(move), f"The refusal of {move} leaks an unseen card."
            )
