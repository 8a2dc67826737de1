"""How closely a number is wanted, and which entries are asked about instead of being marked.

Nothing here knows the answer. It knows only what is said beside the box, so being asked gives nothing away.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from cardkit.typed import Entry, Unclear, read_entry


def rounding(places: int) -> Fraction:
    """The most that rounding to so many decimal places can change a number."""
    return Fraction(1, 2 * 10**places)


def usual_tolerance(answer: Fraction) -> Fraction:
    """Two decimal places from 1 up. Below that, three, or enough for two significant figures. Marks rest on this."""
    size = abs(answer)
    return rounding(2 if size > 1 else next(each for each in count(3) if not 0 < size * 10**each < 10))


def decimal(value: Fraction, places: int) -> str:
    digits = str(int(abs(value) * 10**places + Fraction(1, 2))).zfill(places + 1)
    return "-" * (value < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def _places(places: int, noun: str = "decimal place") -> str:
    return f"{places} {noun}{'s' * (places != 1)}" if places else "the nearest whole number"


@dataclass(frozen=True)
class Precision:
    places: int | None
    """So many decimal places are always enough. With None, the exact number is wanted."""
    percentages: bool
    exact_fractions: bool = False

    @classmethod
    def within(cls, tolerance: Fraction, percentages: bool, exact_fractions: bool) -> "Precision":
        places = next(each for each in count() if rounding(each) <= tolerance) if tolerance else None
        return cls(places, percentages, exact_fractions)

    @property
    def wanted(self) -> str:
        """A sentence to stand beside the box."""
        if self.places is None:
            return "Give the exact number: a fraction a/b, or a whole number."
        fraction = "an exact fraction a/b" if self.exact_fractions else "a fraction a/b"
        if self.percentages:
            extra = max(0, self.places - 2)
            percentage = f"a percentage to {_places(extra, 'place')}" if extra else "a whole percentage"
            return f"Give {fraction}, a decimal to {_places(self.places, 'place')}, or {percentage} with its % sign."
        return f"Give {fraction}, or a number to {_places(self.places)}."

    def read(self, typed: str) -> Entry:
        """Raises Unclear if the student should be asked. "exactly" before a number says that it is meant."""
        text, sure = re.subn(r"(?i)^\s*exactly", "", typed)
        entry = read_entry("Your answer", text)
        return entry if sure else self._checked(entry)

    def _checked(self, entry: Entry) -> Entry:
        value, text, places = entry
        as_it_is = f"exactly {text}"
        if text.endswith("%") and not self.percentages:
            raise Unclear(f"This question takes no % sign. Do you mean {text[:-1]}?", text[:-1], as_it_is)
        if places is None or value == 0 or text == "100%":
            return entry
        if self.percentages and not text.endswith("%") and (1 < value <= 100 or text == "1"):
            raise Unclear(f"Do you mean {text}%, or the number {text}?", f"{text}%", as_it_is)
        if not self.places and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):  # the point may part thousands
            raise Unclear(f"Do you mean {text}, or {text.replace('.', '')}?", as_it_is, text.replace(".", ""))
        if self.places is None and places > 0:
            raise Unclear(f"If {text} is rounded, give a fraction instead.", as_it_is)
        if self.places is not None and places < self.places:
            needed = max(0, self.places - 2 * text.endswith("%"))
            raise Unclear(f"If {text} is rounded, give it to {_places(needed)}.", as_it_is)
        return entry

    def typed(self, value: Fraction) -> str:
        """Exactly this number, in a form that is not asked about."""
        forms = [str(value), f"{value.numerator}/{value.denominator}"]
        if self.places is not None and 10**self.places % value.denominator == 0:
            forms.insert(value.denominator <= 20, decimal(value, self.places))
        for form in forms[:-1]:
            try:
                return self.read(form).text
            except Unclear:
                continue
        return forms[-1]

    def told(self, value: Fraction) -> str:
        """This number as a teacher would give it: "1/13, or about 0.077"."""
        places = 3 if self.places is None else self.places
        near = decimal(value, places)
        exact = Fraction(near) == value
        if value.denominator == 1:
            return str(value)
        looks_decimal = 10**30 % value.denominator == 0 and (value.denominator > 64 or value.denominator == 10)
        if looks_decimal and self.places is not None:
            return near.rstrip("0") if exact else f"about {near}"
        if exact or Fraction(near):
            return f"{value}, or {near.rstrip('0') if exact else f'about {near}'}"
        return str(value)
