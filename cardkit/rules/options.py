"""The kinds of option that a game can offer.

Each can `check` a value, `read` one from text, give it in a player's `words`, and list those `offered` in a form.
"""

from dataclasses import dataclass
from numbers import Integral

from cardkit.errors import BadOption, quoted
from cardkit.typed import read_number

Value = int | bool | str | None
YES, NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
NO_LIMIT = "none", "unlimited", "no limit"
LONGEST_LIST = 15


@dataclass(frozen=True)
class Switch:
    label: str
    offered = True, False

    def read(self, name: str, text: str) -> bool:
        if text.strip().lower() not in YES + NO:
            raise BadOption(f"{name} must be true or false, not {quoted(text)}.")
        return text.strip().lower() in YES

    def words(self, value: Value) -> str:
        return "yes" if value else "no"

    def check(self, name: str, value: object) -> bool:
        if not isinstance(value, bool):
            raise BadOption(f"{name} must be True or False, not {quoted(value)}.")
        return value


@dataclass(frozen=True)
class Number:
    label: str
    least: int
    most: int
    unlimited: bool = False
    """Whether None, for no limit, is a value too."""
    usual: tuple[int, ...] = ()
    """The values to offer, where there are too many to list."""

    @property
    def offered(self) -> tuple[int | None, ...]:
        """Empty if the number must be typed."""
        every = range(self.least, self.most + 1) if self.most - self.least < LONGEST_LIST else ()
        listed = self.usual or tuple(every)
        return (*listed, None) if listed and self.unlimited else listed

    def read(self, name: str, text: str) -> int | None:
        return self.check(name, None if text.strip().lower() in NO_LIMIT else read_number(name, text))

    def words(self, value: Value) -> str:
        return "no limit" if value is None else str(value)

    def check(self, name: str, value: object) -> int | None:
        return None if value is None and self.unlimited else self.whole(name, value)

    def whole(self, name: str, value: object) -> int:
        # __index__ lets in numpy's integers, which a notebook loop often makes.
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise self._refusal(name, value)
        number: int = value.__index__()
        if not self.least <= number <= self.most:
            raise self._refusal(name, value)
        return number

    def _refusal(self, name: str, value: object) -> BadOption:
        valid = f"a whole number from {self.least} to {self.most:,}" + ", or None for no limit" * self.unlimited
        return BadOption(f"{name} must be {valid}, not {quoted(value)}.")


@dataclass(frozen=True)
class Choice:
    label: str
    values: tuple[int | str, ...]
    meanings: tuple[str, ...] = ()
    """Each value in a player's words, if the values do not explain themselves."""

    @property
    def offered(self) -> tuple[int | str, ...]:
        return self.values

    def read(self, name: str, text: str) -> int | str:
        return self.check(name, text)

    def words(self, value: Value) -> str:
        meanings: dict[Value, str] = dict(zip(self.values, self.meanings, strict=False))
        return meanings.get(value, str(value))

    def check(self, name: str, value: object) -> int | str:
        """A value may also be given as text in any case, as it is in a link."""
        for each in self.values:
            if not isinstance(value, bool) and isinstance(value, str | Integral) and _same(each, value):
                return each
        raise BadOption(f"{name} must be {' or '.join(map(repr, self.values))}, not {quoted(value)}.")


def _same(choice: int | str, value: object) -> bool:
    return str(choice).casefold() == value.strip().casefold() if isinstance(value, str) else choice == value


Option = Switch | Number | Choice
REDEALS = Number("Redeals", 0, 1000, unlimited=True, usual=(0, 1, 2, 3, 5))


def phrase(option: Option, value: Value) -> str:
    """An option and its value in a few words, such as "2 redeals" or "Cards turned at a time: 3"."""
    if isinstance(option, Number) and option.label.isalpha() and option.label.endswith("s"):
        count = "unlimited" if value is None else value or "no"
        return f"{count} {option.label.lower().removesuffix('s' * (value == 1))}"
    return f"{option.label}: {option.words(value)}"
