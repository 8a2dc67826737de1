"""What lets a site work offline: the service worker, and the list of the files that it is to keep."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from cardkit.app.site.page_files import RUNTIME_FOLDER
from cardkit.app.site.runtime import SHA256
from cardkit.errors import CardkitError
from cardkit.formats import Format

OFFLINE = Format("cardkit-offline", 1, "site's list of files", CardkitError, most_bytes=2_000_000)
SERVICE_WORKER = Path(__file__).with_name("service_worker.js")
LITE, LITE_PAGE = "lite/", "lite/lab/index.html"
UNPACKED = {f"{RUNTIME_FOLDER}/{name}" for name in SHA256} - {f"{RUNTIME_FOLDER}/pyodide.mjs"}
"""Only JupyterLite loads these. The site's own pages have them in one archive."""


def offline_files(files: dict[str, bytes], app: str) -> dict[str, bytes]:
    """The files to add to a site that is otherwise whole, or to change in it. `app` is the folder of its scripts."""
    changed = {}
    if LITE_PAGE in files:
        script = f'<script type="module" src="../../{app}/offline.js"></script></head>'
        changed[LITE_PAGE] = files[LITE_PAGE].replace(b"</head>", script.encode(), 1)
    parts: dict[str, dict[str, str]] = {"site": {}, "lite": {}}
    for name, content in sorted((files | changed).items()):
        if "/." not in f"/{name}":  # many hosts serve no hidden file
            part = "lite" if name.startswith(LITE) or name in UNPACKED else "site"
            parts[part][name] = b64encode(sha256(content).digest()).decode()
    listed = OFFLINE.dumps({"app": app, **parts}).encode()
    return changed | {"offline.json": listed, SERVICE_WORKER.name: SERVICE_WORKER.read_bytes()}
