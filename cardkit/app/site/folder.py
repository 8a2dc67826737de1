"""Writing a site over an earlier one, and over nothing else."""

from contextlib import suppress
from pathlib import Path

from cardkit.errors import CardkitError
from cardkit.formats import Format, field_of
from cardkit.whole_file import write_whole

LIST_NAME = "cardkit-site.json"
SITE = Format("cardkit-site", 1, "site's list of files", CardkitError, most_bytes=2_000_000)


def listing(names: list[str]) -> bytes:
    return SITE.dumps({"files": sorted(names)}).encode()


def check_folder(folder: Path) -> list[str]:
    """The files that an earlier build put there. Raises CardkitError if the folder is something else."""
    if (folder / LIST_NAME).is_file():
        return [str(name) for name in field_of(SITE.loads((folder / LIST_NAME).read_bytes()), "files", list)]
    if folder.exists() and (not folder.is_dir() or any(each.name[0] != "." for each in folder.iterdir())):
        raise CardkitError(
            f"{folder} is not a cardkit site, so it was left as it is. Choose a new or empty folder."
        )
    return []


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """What the teacher has added, such as a CNAME file, stays."""
    earlier = check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / LIST_NAME, listing([*{*earlier, *files}]), mode=0o644)  # in case this is cut short
    for name in sorted(files, key=lambda name: "/" not in name):  # each page after the files that it loads
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    root = folder.resolve()
    for path in ((root / name).resolve() for name in earlier if name not in files):
        if path.is_relative_to(root) and path.is_file():
            path.unlink()
            with suppress(OSError):  # it is not yet empty
                while (path := path.parent) != root:
                    path.rmdir()
    write_whole(folder / LIST_NAME, listing([*files]), mode=0o644)
