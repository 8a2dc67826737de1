"""The files in a gradebook's download of submissions: a folder or a zip file, with students' own zips inside."""

import io
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from zipfile import ZipFile

from cardkit.classroom.files import BadFile, Source, files_in, is_litter, read_bytes
from cardkit.classroom.sheets import MOST_UNZIPPED

MOST_DEPTH = 3
MOST_FILES = 50_000
UNNAMED = "the file"
Files = Iterator[tuple[str, Source]]


def contents(source: Source, damaged: list[str]) -> Files:
    """Each file's name and contents. A student's zip that cannot be opened is added to `damaged`."""
    if isinstance(source, str | PathLike) and not Path(source).is_file():
        for path in files_in(source):
            yield from _Unpacker(damaged).file(path.relative_to(source).as_posix(), path, 1)
    elif (packed := read_bytes(source, MOST_UNZIPPED)).startswith(b"PK"):
        yield from _Unpacker(damaged).archive("", packed, 1)
    else:
        yield UNNAMED if isinstance(source, bytes) else Path(source).name, packed


class _Unpacker:
    """A zip file and all those inside it share one allowance."""

    def __init__(self, damaged: list[str]) -> None:
        self.damaged, self.size, self.count = damaged, 0, 0

    def file(self, name: str, content: Source, depth: int) -> Files:
        if not name.lower().endswith(".zip"):
            yield name, content
            return
        try:
            yield from self.archive(f"{name}/", read_bytes(content, MOST_UNZIPPED), depth)
        except BadFile as error:
            self.damaged.append(f"{name}: {error}")

    def archive(self, prefix: str, packed: bytes, depth: int) -> Files:
        if depth > MOST_DEPTH:
            raise BadFile(f"Zip files are opened only {MOST_DEPTH} deep.")
        try:
            with ZipFile(io.BytesIO(packed)) as archive:
                members = [
                    each for each in archive.infolist() if not (each.is_dir() or is_litter(Path(each.filename)))
                ]
                size, count = self.size + sum(each.file_size for each in members), self.count + len(members)
                if size > MOST_UNZIPPED or count > MOST_FILES:
                    raise BadFile(
                        f"This zip file holds over {MOST_UNZIPPED // 1_000_000} MB or {MOST_FILES:,} files."
                    )
                self.size, self.count = size, count
                found = [(prefix + each.filename, archive.read(each)) for each in members]
        except BadFile:
            raise
        except Exception:  # zipfile has no one error for a damaged or locked archive
            raise BadFile("This zip file is damaged, or has a password.") from None
        for name, content in found:
            yield from self.file(name, content, depth + 1)
