"""The .py files among hand-ins: whose they are and, only when the teacher asks, what they earn."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from cardkit.classroom.decoding import MARKS
from cardkit.classroom.downloads import UNNAMED
from cardkit.classroom.files import BadFile, Source, read_bytes
from cardkit.classroom.groups import Student
from cardkit.classroom.matching import owner_of_file
from cardkit.classroom.programs import Program

MOST_BYTES = 1_000_000
CODING = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)")
"""Python's way to name a file's encoding, on one of its first two lines."""
NOT_A_PLAYER = "This work is marked from a player's .py file, made under “Hand in your player”."
NOT_RUN = (
    "To mark them, use cardkit collect or cardkit grade with --run-code, or run_code=True in Python. "
    "That runs the students' code with your own rights, and is not a sandbox."
)


def is_program(name: str, content: Source) -> bool:
    """A file that was uploaded by itself has no name to go by."""
    if name == UNNAMED and isinstance(content, bytes):
        return b"def " in content and content.lstrip()[:1] != b"{"
    return name.lower().endswith((".py", ".py.txt"))  # Notepad adds the .txt


def read_source(content: Source) -> str:
    """A byte that is not UTF-8 is most likely in a comment, and so no reason to lose a mark."""
    data = read_bytes(content, MOST_BYTES)
    encoding = next((name for mark, name in MARKS.items() if data.startswith(mark)), "utf-8")
    text = _lines(data.decode(encoding, errors="replace"))
    if "\ufffd" in text and (declared := CODING.match(text)):
        with suppress(LookupError, ValueError):
            text = _lines(data.decode(declared[2]))
    return CODING.sub(r"\1utf-8", text)  # which is how it is written out to be run


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class ProgramFile(NamedTuple):
    student: Student
    name: str
    source: str


@dataclass
class ProgramFiles:
    files: list[ProgramFile] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    """Why each of the others will not be run."""

    @classmethod
    def sorted(
        cls, found: Mapping[str, Source], students: Sequence[Student], owner: Student | None
    ) -> "ProgramFiles":
        if owner and len(found) > 1:
            raise BadFile(f"This holds {len(found)} players. To say whose one is, give it by itself.")
        pile = cls()
        for name, content in found.items():
            name = "".join(filter(str.isprintable, name))
            at = students.index(owner) if owner else owner_of_file(name.rpartition(".")[0], students)
            try:
                if at is None and name == UNNAMED:
                    raise BadFile("This is a player, which is marked by the command cardkit collect.")
                if at is None:
                    raise BadFile("Its name does not point to one student. Rename it after their id.")
                pile.files.append(ProgramFile(students[at], name, read_source(content)))
            except BadFile as error:
                pile.strays.append(f"{name}: {error}")
        return pile

    def doubles(self) -> list[str]:
        names: dict[Student, list[str]] = {}
        for each in self.files:
            names.setdefault(each.student, []).append(each.name)
        return [
            f"{student.label}: {', '.join(theirs)}. The best of these players counts."
            for student, theirs in names.items()
            if theirs[1:]
        ]

    def run(self, seconds: float, known: Sequence[Program] = ()) -> Iterator[tuple[Student, Program]]:
        """Run each source once, unless it is `known` from a run that ended by itself."""
        from cardkit.classroom.tournament.step_checks import run_steps  # a served page never needs it

        done = {each.source: each for each in known if not each.stopped}
        for program in run_steps({each.source: each.name for each in self.files}, seconds, done):
            for each in self.files:
                if each.source == program.source:
                    yield each.student, Program(each.name, each.source, program.steps, program.stopped)
