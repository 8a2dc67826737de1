"""Versioned JSON: the envelope round saved games, exercises, assignments and hand-ins."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from cardkit.errors import CardkitError, quoted

T = TypeVar("T")


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    noun: str
    """What a message calls one."""
    error: type[CardkitError]
    most_bytes: int

    def dumps(self, body: Mapping[str, object]) -> str:
        return json.dumps({"format": self.name, "version": self.version, **body}, separators=(",", ":"))

    def loads(self, text: str | bytes) -> dict[str, Any]:
        return self.body(self.parse(text))

    def parse(self, text: str | bytes) -> object:
        if not isinstance(text, str | bytes):
            raise self.error(f"A cardkit {self.noun} is text, not {type(text).__name__}.")
        data = text[: self.most_bytes + 1].encode(errors="replace") if isinstance(text, str) else text
        if len(data) > self.most_bytes:
            raise self.error(f"This is over {self.most_bytes / 1e6:g} MB, too big for a cardkit {self.noun}.")
        try:
            return json.loads(data)  # given bytes, it detects UTF-16 and byte-order marks
        except RecursionError:
            raise self.damaged("it is nested too deeply.") from None
        except ValueError as error:
            raise self.error(
                f"This is not a cardkit {self.noun}, or it is damaged: it is not valid JSON ({error})."
            ) from None

    def body(self, saved: object) -> dict[str, Any]:
        """What was given to `dumps`, once the format and version are checked."""
        if not isinstance(saved, dict) or saved.get("format") != self.name:
            raise self.error(f"This is not a cardkit {self.noun}.")
        version = saved.get("version")
        if type(version) is not int or version < 1:
            raise self.damaged(f"its version is {quoted(version)}.")
        if version > self.version:
            raise self.error(
                f"This {self.noun} was written by a newer cardkit (format version {quoted(version)}; this one "
                f"reads up to {self.version}). Upgrade cardkit to open it."
            )
        return {name: value for name, value in saved.items() if name not in ("format", "version")}

    def damaged(self, cause: object) -> CardkitError:
        return self.error(f"This {self.noun} is damaged: {cause}")


def field_of(record: Mapping[str, Any], name: str, kind: type[T]) -> T:
    """A field of the right kind. The error's text completes "it is damaged: "."""
    value = record.get(name)
    if not isinstance(value, kind):
        fault = f"cannot be {quoted(value)}" if name in record else "is missing"
        raise CardkitError(f'"{name}" {fault}.')
    return value
