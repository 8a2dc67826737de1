"""JupyterLab's own files and its extensions', laid out as `jupyter lite build` would lay them."""

import json
import re
import tarfile
from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

UNUSED = re.compile(
    r"^(build/)?(consoles|doc|edit|notebooks|repl|tree)/"  # the apps other than Lab
    r"|^(rspack\.|service-worker\.js)"
    r"|\.(map|eot)$|^build/fa-.*\.(svg|ttf|woff)$"  # every browser that runs Pyodide takes the WOFF2 fonts
)
EXTENSION_FILE = re.compile(r".*\.data/data/share/jupyter/labextensions/(.+)")


def members(wheel: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(wheel)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def lab_files(core: bytes) -> dict[str, bytes]:
    """`core` is the wheel of jupyterlite-core."""
    held, files = members(core), {}
    app = next(content for name, content in held.items() if name.endswith(".tgz"))
    with tarfile.open(fileobj=BytesIO(app)) as opened:
        for member in opened:
            name = member.name.removeprefix("package/")
            if not UNUSED.search(name) and (file := opened.extractfile(member)):
                files[name] = file.read()
    return files | {"LICENSE.txt": next(held[name] for name in held if name.endswith("/LICENSE"))}


def extension_files(wheels: Iterable[bytes]) -> dict[str, bytes]:
    return {
        f"extensions/{found[1]}": content
        for wheel in wheels
        for name, content in members(wheel).items()
        if (found := EXTENSION_FILE.match(name)) and not UNUSED.search(name)
    }


def _packages(files: dict[str, bytes]) -> list[dict[str, Any]]:
    return [json.loads(files[name]) for name in files if re.fullmatch(r"extensions/.+/package\.json", name)]


def extension_list(files: dict[str, bytes]) -> list[dict[str, Any]]:
    return [{"name": package["name"], **package["jupyterlab"]["_build"]} for package in _packages(files)]


def extension_settings(files: dict[str, bytes]) -> list[dict[str, Any]]:
    return [
        {
            "id": f"{package['name']}:{PurePosixPath(name).stem}",
            "version": package["version"],
            "schema": json.loads(files[name]),
            "raw": "{}",
            "settings": {},
        }
        for package in _packages(files)
        for name in files
        if name.startswith(f"extensions/{package['name']}/schemas/") and name.endswith(".json")
    ]
