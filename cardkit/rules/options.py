"""The kinds of option that a game can offer."""

from dataclasses import dataclass
from numbers import Integral

from cardkit.errors import BadOption, quoted

Value = int | bool | str | None


@dataclass(frozen=True)
class Switch:
    label: str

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

    def check(self, name: str, value: object) -> int | str:
        """A value may also be given as text in any case, as it is in a link."""
        for each in self.values:
            if not isinstance(value, bool) and isinstance(value, str | Integral) and _same(each, value):
                return each
        raise BadOption(f"{name} must be {' or '.join(map(repr, self.values))}, not {quoted(value)}.")


def _same(choice: int | str, value: object) -> bool:
    return str(choice).casefold() == value.strip().casefold() if isinstance(value, str) else choice == value


Option = Switch | Number | Choice
REDEALS = Number("Redeals", 0, 1000, unlimited=True)
