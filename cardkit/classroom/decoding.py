"""Text from bytes. Unicode can be recognised. A code page cannot, so one is assumed only where little else fits."""

import codecs
import re
from contextlib import suppress

from cardkit.classroom.files import BadFile
from cardkit.errors import quoted

SAVE_AS = 'Save it as "CSV UTF-8" or .xlsx, and try again.'
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
SAMPLE_BYTES, SAMPLE_WORDS = 20_000, 8
WESTERN = "cp1252"
CODE_PAGES = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "mac-roman": "Mac",
    "cp850": "DOS",
    "iso8859-2": "Central European, ISO",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
# Most Western letters share a byte with another language's: ñ with ń, ø with ř, è with č. Each of those is
# believed only where Western names have it and the other language's do not.
_SURELY_WESTERN = re.compile(
    r"""[áàâäåçéëíîóôöúüß] | (?<![a-zß-ÿ])[ÁÀÂÄÅÇÉËÍÎÓÔÖÚÜ]
    | (?i: ñ(?=[aeiouáéíóú]) | ã(?=[eo]) | õ(?=e) | ê(?=s\b|a) | (?<=[ao])ï(?=[cdnst])
        | (?<![aeoáéíóúý])è(?=[bcdfglmnqrstvz][hlru]?e|s\b)
        | (?<![aeiouyáéíóúý])(?:ø|\Bæ)(?=[b-df-hj-np-z]) | (?<=[cdlnrst])[òì]\b )
    | (?<![a-z])[’\xb4] | [’\xb4](?![a-z]) | (?<=\b[dl])’ | ’(?=s\b) | (?<=\b[MNn])[ªº°]
    | (?<![^\W\d])[“«] | [”»](?!\w) | (?<![^\W\d])[–—°º·•…€£©®™§×½](?![^\W\d])""",
    re.VERBOSE,
)
_WORD = re.compile(r'[^\s,;|"]+')


class UnclearEncoding(BadFile):
    """The file is in a code page, and only its owner can say which."""


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    named = encoding or _unicode(data)
    try:
        return data.decode(named or "utf-8"), named or "utf-8"
    except (LookupError, TypeError):
        raise BadFile(f"There is no encoding called {quoted(encoding)}.") from None
    except ValueError:
        if named:
            raise BadFile(f"This file is damaged, or is not {named} text. {SAVE_AS}") from None
    text = data.decode(WESTERN, errors="replace")
    if "\0" in text or text.startswith("%PDF"):
        return text, WESTERN  # it is no text at all, which the caller has better words for
    if odd := next((word for word in _accented(text) if not _is_western(word)), None):
        others = ", ".join(f"{name} gives {words[:40]!r}" for name, words in list(readings(data).items())[:5])
        raise UnclearEncoding(
            f"This file's encoding is unclear: one word reads as {quoted(odd)}. "
            f'Name the encoding{f" ({others})" * bool(others)}, or save the file as "CSV UTF-8".'
        )
    return text, WESTERN


def readings(data: bytes) -> dict[str, str]:
    """A few accented words as each code page reads them, less those that read the same. Empty for Unicode."""
    if _unicode(data) or data.startswith(b"PK\x03\x04"):
        return {}
    with suppress(UnicodeDecodeError):
        data.decode()
        return {}
    lines = b"\n".join([line for line in dict.fromkeys(data.splitlines()) if not line.isascii()])[:SAMPLE_BYTES]
    found: dict[str, str] = {}
    for name in CODE_PAGES:
        with suppress(UnicodeDecodeError):
            found.setdefault(codecs.getincrementaldecoder(name)().decode(lines), name)
    return {name: _sample(text) for text, name in found.items()}


def _sample(text: str) -> str:
    """Words that each show a new letter, the doubtful ones first."""
    words, seen = [], set[str]()
    for word in sorted(_accented(text), key=_is_western):
        if letters := {each for each in word if not each.isascii()} - seen:
            words.append(word[:30])
            seen |= letters
    return " ".join(words[:SAMPLE_WORDS])


def _unicode(data: bytes) -> str | None:
    named = next((name for mark, name in MARKS.items() if data.startswith(mark)), None)
    if not named and data[:200].count(0) > len(data[:200]) // 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return named


def _accented(text: str) -> list[str]:
    return [word for word in dict.fromkeys(_WORD.findall(text)) if not word.isascii()]


def _is_western(word: str) -> bool:
    another_script = re.search(r"[^\x00-\x7f]{4}|^[^\x00-\x7f]{2,3}$", word)
    return not another_script and _SURELY_WESTERN.sub("", word).isascii()
