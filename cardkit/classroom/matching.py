"""Finding the same people in two lists. Lists get renumbered, so an id alone proves nothing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from cardkit.classroom.headings import bare
from cardkit.errors import BadOption, quoted

ALIKE = 0.7
"""How much of a name must survive a correction to its spelling."""


@dataclass(frozen=True)
class Person:
    """A line of a class list. The id and email are empty where the list has none."""

    id: str
    name: str
    email: str = ""

    def __post_init__(self) -> None:
        if not all(isinstance(part, str) for part in (self.id, self.name, self.email)):
            raise BadOption(
                f'A person is given as text, such as Person("42", "Ada King"), not {quoted(vars(self))}.'
            )

    @property
    def label(self) -> str:
        """The name, with what tells namesakes apart."""
        return f"{self.name} ({self.id or self.email})" if self.id or self.email else self.name


class Key(NamedTuple):
    """A person, less the differences that mean nothing."""

    id: str
    name: str
    email: str


def key_of(person: Person) -> Key:
    number = person.id.casefold().removeprefix("#")
    # A spreadsheet may have dropped the zeros.
    return Key(number.lstrip("0") or number, bare(person.name) or person.name, person.email.casefold())


def differences(one: Person, other: Person) -> list[str]:
    """Which of id, name and email both people have, and disagree on."""
    fields = zip(Key._fields, key_of(one), key_of(other), strict=True)
    return [field for field, ours, theirs in fields if ours and theirs and ours != theirs]


def contrast(one: Person, other: Person) -> str:
    """As in: their ids and names differ."""
    words = {"id": "ids", "name": "names", "email": f"emails ({one.email}, {other.email})"}
    return f"their {' and '.join(words[each] for each in differences(one, other))} differ"


def is_renumbered(listed: Sequence[Person], known: Sequence[Person]) -> bool:
    """Whether an id has passed to someone else while one of the two has another. Then ids tell nothing."""
    ours, theirs = ({key.id: key.name for key in map(key_of, people) if key.id} for people in (listed, known))
    moved = {name for _, name in ours.items() - theirs.items()} & {
        name for _, name in theirs.items() - ours.items()
    }
    return any(
        ours[each] != theirs[each] and {ours[each], theirs[each]} & moved
        for each in ours.keys() & theirs.keys()
    )


def pair_up(listed: Sequence[Person], known: Sequence[Person]) -> dict[int, int]:
    """For each place in `listed`, the same person's place in `known`. The strongest evidence is used first.

    Namesakes whom nothing else tells apart are left unpaired.
    """
    ours, theirs = list(map(key_of, listed)), list(map(key_of, known))
    renumbered = is_renumbered(listed, known)
    pairs: dict[int, int] = {}

    def alone(*fields: str) -> Iterator[tuple[int, int]]:
        groups: defaultdict[tuple[str, ...], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (keys, done) in enumerate([(ours, set(pairs)), (theirs, set(pairs.values()))]):
            for at, key in enumerate(keys):
                if at not in done and all(values := tuple(getattr(key, each) for each in fields)):
                    groups[values][side].append(at)
        return ((one[0], other[0]) for one, other in groups.values() if len(one) == len(other) == 1)

    def take(*fields: str, only: Callable[[int, int], bool] = lambda at, place: True) -> None:
        pairs.update((at, place) for at, place in alone(*fields) if only(at, place))

    def same_id(at: int, place: int) -> bool:
        return "id" not in differences(listed[at], known[place])

    def renamed(at: int, place: int) -> bool:
        return differences(listed[at], known[place]) == ["name"] and _alike(listed[at].name, known[place].name)

    take("id", "name", "email")
    take("name", "email")
    if not renumbered:
        take("id", "name")
        take("id", "email")
    take("name", only=lambda at, place: renumbered or same_id(at, place))
    take("email", only=same_id)
    if not renumbered:
        take("id", only=renamed)
    return pairs


def look_alikes(listed: Sequence[Person], known: Sequence[Person], pairs: dict[int, int]) -> dict[int, int]:
    """For each unpaired place in `listed`, an unpaired place in `known` with the same id, name or email."""
    taken, places = set(pairs.values()), dict[tuple[int, str], int]()
    for place, person in enumerate(known):
        for part in enumerate(key_of(person)):
            if part[1] and place not in taken:
                places.setdefault(part, place)
    return {
        at: places[part]
        for at, person in enumerate(listed)
        for part in enumerate(key_of(person))
        if at not in pairs and part in places
    }


def owner_of_file(name: str, people: Sequence[Person]) -> int | None:
    """The one student whose id, email or name is in a file's name, if they do not point to different students."""
    words = re.findall(r"[^\W_]+", name)
    runs = {bare("".join(words[start:end])) for end in range(len(words) + 1) for start in range(end)}
    labels = [(person.id, person.email.partition("@")[0], person.name) for person in people]
    kinds = [{at for at, label in enumerate(kind) if bare(label) in runs} for kind in zip(*labels, strict=True)]
    agreed = set.intersection(*filter(None, kinds)) if any(kinds) else set()
    return agreed.pop() if len(agreed) == 1 else None


def _alike(one: str, other: str) -> bool:
    ours, theirs = ({word for word in map(bare, name.split()) if word} for name in (one, other))
    return bool(ours & theirs) or SequenceMatcher(None, bare(one), bare(other)).ratio() >= ALIKE
