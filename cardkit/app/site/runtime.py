"""Pyodide, as its makers released it: fetched once, checked, and kept."""

import os
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from hashlib import sha256
from http.client import HTTPException
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

from cardkit.errors import CardkitError
from cardkit.whole_file import write_whole

VERSION = "314.0.8"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
RELEASE = f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
CACHE_VARIABLE, SOURCE_VARIABLE = "CARDKIT_CACHE", "CARDKIT_PYODIDE"
MOST_BYTES, SECONDS = 50_000_000, 120


def cache_folder() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("cardkit", appauthor=False))


def runtime_files(say: Callable[[str], object] = str) -> dict[str, bytes]:
    folder = cache_folder() / f"pyodide-{VERSION}"
    files = {name: path.read_bytes() for name in SHA256 if (path := folder / name).is_file()}
    if _faulty(files):
        say(f"Fetching Pyodide {VERSION}, once.")
        files = _fetched()
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            write_whole(folder / name, content)
    return files


def _faulty(files: dict[str, bytes]) -> list[str]:
    return [name for name, digest in SHA256.items() if sha256(files.get(name, b"")).hexdigest() != digest]


def _fetched() -> dict[str, bytes]:
    source, faults = os.environ.get(SOURCE_VARIABLE), []
    for origin in [source] if source else ["npm"] * bool(shutil.which("npm")) + [RELEASE]:
        try:
            files = _unpacked(_packed_by_npm() if origin == "npm" else _read(origin))
        except (EOFError, tarfile.TarError):
            faults.append(f"From {origin}: what came is not an archive, or was cut short.")
            continue
        except (OSError, ValueError, HTTPException, subprocess.SubprocessError) as error:
            faults.append(f"From {origin}: {getattr(error, 'reason', None) or error}")
            continue
        if not (faulty := _faulty(files)):
            return files
        faults.append(f"From {origin}: {faulty[0]} is not the one that was released.")
    advice = f"Check the connection, or download {RELEASE} elsewhere and set {SOURCE_VARIABLE} to its path."
    raise CardkitError("\n".join([f"Pyodide {VERSION} could not be fetched.", *faults, advice]))


def _read(origin: str) -> bytes:
    online = origin.startswith(("https://", "http://"))
    with urlopen(origin, timeout=SECONDS) if online else Path(origin).open("rb") as file:
        return bytes(file.read(MOST_BYTES))


def _packed_by_npm() -> bytes:
    """Where there is an npm, it knows the way through a school's proxy or mirror."""
    with TemporaryDirectory() as folder:
        command = [shutil.which("npm") or "npm", "pack", "--silent", "--ignore-scripts", f"pyodide@{VERSION}"]
        if subprocess.run(command, cwd=folder, capture_output=True, timeout=SECONDS).returncode:
            raise OSError("npm pack failed.")
        return Path(folder, f"pyodide-{VERSION}.tgz").read_bytes()


def _unpacked(archive: bytes) -> dict[str, bytes]:
    files = {}
    with tarfile.open(fileobj=BytesIO(archive)) as opened:
        for member in opened:
            name = PurePosixPath(member.name).name
            if name in SHA256 and member.isfile() and (file := opened.extractfile(member)):
                files[name] = file.read(MOST_BYTES)
    return files
