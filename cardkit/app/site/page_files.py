"""What a site's pages load: Pyodide, and cardkit's scripts, style, art and Python."""

import gzip
import json
from hashlib import sha256
from pathlib import Path

from cardkit.app.site.python_files import python_files
from cardkit.app.site.runtime import VERSION
from cardkit.boards import assets

STATIC = Path(__file__).parent / "static"
RUNTIME_FOLDER = f"pyodide-{VERSION}"


def packed(files: dict[str, bytes]) -> bytes:
    """For `python.js`: a line of names and sizes, then the contents. A plain file server compresses nothing."""
    sizes = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), compresslevel=6, mtime=0)


def app_files(lessons: Path) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in sorted(STATIC.iterdir())}
    files["board.js"] = f"{assets.script()}\nexport const art = {json.dumps(assets.art())};\n".encode()
    return files | {"board.css": assets.style().encode(), "python.bin": packed(python_files(lessons))}


def digest_of(files: dict[str, bytes]) -> str:
    return sha256(repr({name: sha256(files[name]).digest() for name in sorted(files)}).encode()).hexdigest()[
        :12
    ]


def page_files(lessons: Path, runtime: dict[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """The folder of cardkit's own, and all the files. Its name changes with them, so no cache can mix two builds."""
    own = app_files(lessons)
    app = f"app-{digest_of(own)}"
    files = {f"{app}/{name}": content for name, content in own.items()}
    # Not named .gz, which some servers would have the browser unpack. JupyterLite loads the plain files.
    files[f"{RUNTIME_FOLDER}/runtime.bin"] = packed(runtime)
    return app, files | {f"{RUNTIME_FOLDER}/{name}": content for name, content in runtime.items()}
