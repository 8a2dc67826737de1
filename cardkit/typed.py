"""Reading what a person typed into a form or an address."""

import re
import unicodedata
from fractions import Fraction
from numbers import Real

from cardkit.errors import BadOption, quoted

# A comma or a space may part thousands and nothing else, so that "1,5" is not taken for 15.
_WHOLE = re.compile(r"[-+]?(\d{1,30}|\d{1,3}([, ]\d{3}){1,9})")


def one_line(given: object, what: str, limit: int) -> str:
    """Tidy what a person typed. Control and direction characters go, so it cannot disturb the text round it."""
    # A number or a date will do. A list or None has no wording of its own, and is a slip.
    if not isinstance(given, Real) and type(given).__str__ is object.__str__:
        raise BadOption(f"A {what} is text, not {quoted(given)}.")
    text = str(given)
    if len(text) > 10 * limit or len(text := " ".join(text.split())) > limit:
        raise BadOption(f"A {what} can be at most {limit} characters long.")
    steering = ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
    text = "".join(
        each
        for each in text
        if unicodedata.category(each) not in ("Cc", "Cs") and unicodedata.bidirectional(each) not in steering
    )
    if not text.strip():
        raise BadOption(f"Type a {what} first.")
    return text


def read_number(name: str, text: str) -> int:
    """A whole number such as 7, #7, −4 or 1,000."""
    tidy = " ".join(text.split()).removeprefix("#").strip().replace("−", "-")
    if not _WHOLE.fullmatch(tidy):
        raise BadOption(f"{name} must be a whole number, not {quoted(text)}.")
    return int(tidy.replace(",", "").replace(" ", ""))


def read_quantity(name: str, text: str) -> Fraction:
    """A number such as 1/13, 0.077, 0,077 or 7.7%."""
    tidy = "".join(text.split()).replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d{1,30}/0{0,9}[1-9]\d{0,29}|\d{0,30}\.?\d{1,30}%?)", tidy):
        raise BadOption(f"{name} must be a number such as 3, 1/4, 0.25 or 25%, not {quoted(text)}.")
    return Fraction(tidy.removesuffix("%")) / (100 if tidy.endswith("%") else 1)
