"""Reading what a person typed into a form or an address."""

import re
import unicodedata
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from cardkit.errors import BadOption, quoted

# A comma or a space may part thousands and nothing else, so that "1,5" is not taken for 15.
_WHOLE = re.compile(r"[-+]?(\d{1,30}|\d{1,3}([, ]\d{3}){1,9})")
MOST_LETTERS = 200
_ALIKE = str.maketrans("−–—\u2010\u2011\u2044\u2215÷。\u066b٪’", "-----///..%'")
_DECIMALS = [
    # Each way to write one, with the mark that parts its thousands.
    (re.compile(rf"(?P<whole>{whole})(?:{point}(?P<part>\d*))?"), mark)
    for whole, point, mark in [
        (r"\d*", " ?[.,] ?", ""),
        (r"[1-9]\d{0,2}(?:,\d{3})+", r"\.", ","),
        (r"[1-9]\d{0,2}(?:\.\d{3})+", ",", "."),
        (r"[1-9]\d{0,2}(?: \d{3})+", "[.,]", " "),
        (r"[1-9]\d{0,2}(?:'\d{3})+", "[.,]", "'"),
    ]
]


class Unclear(BadOption):
    """What was typed could mean more than one thing. Each of the `readings` means only one."""

    def __init__(self, question: str, *readings: str) -> None:
        super().__init__(question)
        self.readings = readings


class Entry(NamedTuple):
    value: Fraction
    text: str
    """As it was typed, but tidy, and with only one reading."""
    places: int | None = None
    """The decimal places of `value` that were given. A fraction has None."""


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


def read_entry(name: str, text: str) -> Entry:
    """A number such as 1/13, 1 in 13, 1 1/2, ½, 0.077, 0,077, 7.7% or 2e-6."""
    if len(text) > MOST_LETTERS:
        raise BadOption(f"{name} can be at most {MOST_LETTERS} characters long.")
    tidy = " ".join("".join(map(_ordinary, text)).translate(_ALIKE).lower().split())
    tidy = re.sub(r" ?(%|per ?cent)$", "%", tidy.lstrip("=≈~ "))
    tidy = re.sub(r" ?(/|in|out of|over)(?![a-z]) ?", "/", tidy)
    if re.fullmatch(r"[\d., ]+(:|to)[\d., ]+(on|against)?", tidy):
        raise Unclear(f"{quoted(text)} could be odds for, odds against or a division. Write it as a fraction.")
    sign, body = "-" * tidy.startswith("-"), re.sub(r"^[-+] ?", "", tidy)
    body, percent = body.removesuffix("%"), "%" * body.endswith("%")
    try:
        value, written, places = _fraction(body) if "/" in body else _scientific(body)
    except Unclear as unclear:
        readings = [sign + each + percent for each in unclear.readings]
        raise Unclear(f"Does {quoted(text)} mean {' or '.join(readings)}?", *readings) from None
    except ZeroDivisionError:
        raise BadOption(f"{name} divides by zero: {quoted(text)}.") from None
    except ValueError:
        raise BadOption(f"{name} must be a number such as 3, 1/4 or 0.25, not {quoted(text)}.") from None
    if percent:
        value, places = value / 100, None if places is None else places + 2
    return Entry(-value if sign else value, sign + written + percent, places)


def _ordinary(letter: str) -> str:
    """NFKC alone would turn 1½ into 11/2, and 2³ into 23."""
    kind = unicodedata.decomposition(letter).partition(" ")[0]
    if letter.isdecimal():
        return str(int(letter))
    if kind in ("<wide>", "<small>", "<fraction>"):
        apart = " " * (kind == "<fraction>")
        return apart + unicodedata.normalize("NFKC", letter) + apart
    return "" if unicodedata.category(letter) == "Cf" else letter


def _fraction(text: str) -> Entry:
    above, _, below = text.partition("/")
    if mixed := re.fullmatch(r"(\d+) (\d+)/(\d+)", text):
        whole, part = int(mixed[1]), Fraction(int(mixed[2]), int(mixed[3]))
        if len(mixed[2]) == 3 and part < 1:  # the space may part thousands
            raise Unclear("", f"{mixed[1]}{mixed[2]}/{below}", f"{whole * int(below) + int(mixed[2])}/{below}")
        if part < 1:
            return Entry(whole + part, text)
    try:
        top = _decimal(above)
    except Unclear as unclear:
        raise Unclear("", *(f"{each}/{below}" for each in unclear.readings)) from None
    try:
        bottom = _decimal(below)
    except Unclear as unclear:
        raise Unclear("", *(f"{above}/{each}" for each in unclear.readings)) from None
    return Entry(top.value / bottom.value, f"{top.text}/{bottom.text}")


def _scientific(text: str) -> Entry:
    found = re.fullmatch(r"(\d*)[.,]?(?:(?<=[.,])(\d*))? ?e([-+]?\d{1,2})", text)
    if not found:
        return _decimal(text)
    (value, written, places), power = _decimal(f"{found[1]}.{found[2] or ''}"), int(found[3])
    return Entry(value * Fraction(10) ** power, f"{written}e{power}", (places or 0) - power)


def _decimal(text: str) -> Entry:
    if parted := re.fullmatch(r"([1-9]\d{0,2}) ?, ?(\d{3})", text):
        raise Unclear("", "".join(parted.groups()), ".".join(parted.groups()))
    for pattern, mark in _DECIMALS:
        if (found := pattern.fullmatch(text)) and (found["whole"] or found["part"]):
            whole, part = found["whole"].replace(mark, "") or "0", found["part"] or ""
            written = f"{whole}.{part}".removesuffix(".")
            return Entry(Fraction(written), written, len(part))
    raise ValueError(text)
