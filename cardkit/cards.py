"""Cards, decks, and reading their names."""

import re
from collections import Counter
from collections.abc import Iterable

from cardkit.errors import BadDeck, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_WORDS = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}
# Phones add a variation selector after a suit symbol.
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff")


class Card(str):
    """A card is its two-letter name, such as "TD", with a rank (ace 1, king 13) and a suit."""

    rank: int
    suit: str
    red: bool

    def __init__(self, name: str) -> None:
        if not (isinstance(name, str) and re.fullmatch(rf"[{RANKS}][{SUITS}]|\?\?.*", name)):
            raise BadDeck(
                f'A card is a rank from {RANKS} and a suit from {SUITS}, such as "TD", not {quoted(name)}.'
            )
        self.rank = RANKS.find(name[0]) + 1
        self.suit = name[1]
        self.red = self.suit in "DH"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # Keeps `card is UNSEEN` true in a copy or another process.
        return _named, (str(self),)

    @property
    def label(self) -> str:
        """The name that people are shown: 10♦."""
        return rank_label(self.rank) + SUIT_SYMBOLS[self.suit] if self.rank else "an unseen card"

    @property
    def spoken(self) -> str:
        """The name that is read aloud: queen of hearts."""
        return f"{rank_word(self.rank)} of {SUIT_NAMES[self.suit]}" if self.rank else "a face-down card"


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
UNSEEN = Card("??")
"""Stands in a view for a card that the player has not seen. Its rank is 0."""

_BY_NAME: dict[str, Card] = {each: each for each in DECK}
# A face-down card has no rank or suit, so that no rule can depend on it by mistake.
_DOWN = {each: Card(UNSEEN + each) for each in DECK}
_UP = {down: each for each, down in _DOWN.items()}
FACE_DOWN = frozenset(_UP)
_EVERY_CARD: dict[str, Card] = {each: each for each in (*DECK, *FACE_DOWN)}


def _named(name: str) -> Card:
    return _EVERY_CARD.get(name, UNSEEN)


def face_down(cards: Iterable[Card]) -> Cards:
    """These cards turned over. They may lie in any pile, and a view shows UNSEEN in their place."""
    return tuple(_DOWN.get(card, card) for card in cards)


def face_up(cards: Iterable[Card]) -> Cards:
    return tuple(_UP.get(card, card) for card in cards)


def top_face_up(pile: Cards) -> Cards:
    return pile[:-1] + face_up(pile[-1:])


def card_of(rank: int, suit: str) -> Card:
    return _BY_NAME[RANKS[rank - 1] + suit]


def wrap(rank: int) -> int:
    """Count round the corner: 14 is an ace again, and 0 a king."""
    return (rank - 1) % 13 + 1


def rank_label(rank: int) -> str:
    return "10" if rank == 10 else RANKS[rank - 1]


def rank_word(rank: int) -> str:
    return _RANK_WORDS.get(rank, str(rank))


def a_rank(rank: int) -> str:
    """A rank with its article: an ace, an 8, a 9."""
    return f"{'an' if rank in (ACE, 8) else 'a'} {rank_word(rank)}"


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def plain(text: str) -> str:
    """Spell typed cards the way the notation does: "10♦" becomes "TD"."""
    return text.upper().translate(_SUIT_LETTERS).replace("10", "T").strip()


def read_card(name: object) -> Card:
    card = _BY_NAME.get(plain(name)) if isinstance(name, str) else None
    if card is None:
        raise BadDeck(f"{quoted(name)} is not a card. Write the rank, then the suit: AS, 10D or 9♥.")
    return card


def read_cards(names: str | Iterable[str]) -> Cards:
    """Read a list of card names, or one string with spaces, commas or semicolons between them."""
    if isinstance(names, str):
        names = re.findall(r"[^\s,;\ufeff]+", names)
    if not isinstance(names, Iterable):
        raise BadDeck(f"Cards are a string or a list of card names, not {quoted(names)}.")
    return tuple(map(read_card, names))


def read_deck(names: str | Iterable[str], pack: Cards = DECK) -> Cards:
    """Read a deck that must hold exactly the cards of `pack`."""
    deck = read_cards(names)
    missing, extra = Counter(pack) - Counter(deck), Counter(deck) - Counter(pack)
    faults = {
        "Missing": list(missing.elements()),
        "Repeated": [card for card in extra if card in pack],
        "Not used in this game": [card for card in extra if card not in pack],
    }
    if missing or extra:
        found = " ".join(
            f"{fault}: {', '.join(f'{card.label} ({card})' for card in cards)}."
            for fault, cards in faults.items()
            if cards
        )
        raise BadDeck(f"This deck has {len(deck)} cards and is not the game's pack of {len(pack)}. {found}")
    return deck
