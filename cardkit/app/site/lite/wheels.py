"""The wheels that `wheels.txt` pins: fetched once by pip, checked, and kept.

They are not installed, since the kernel's extension would then load into the user's own JupyterLab.
"""

import re
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from cardkit.app.site.runtime import CACHE_VARIABLE, cache_folder
from cardkit.errors import CardkitError
from cardkit.whole_file import write_whole

PINS = Path(__file__).with_name("wheels.txt")
SECONDS = 600


def pinned_wheels(say: Callable[[str], object] = str) -> dict[str, bytes]:
    """Each wheel, by its file's name."""
    folder = cache_folder() / "wheels"
    digests = set(re.findall(r"--hash=sha256:(\w+)", PINS.read_text("utf-8")))
    if len(wheels := _sound(folder, digests)) < len(digests):
        say("Fetching JupyterLite, once.")
        with TemporaryDirectory() as fetched:
            if fault := _download(fetched):
                raise CardkitError(
                    f"JupyterLite could not be fetched. pip said:\n{fault}\nCheck the connection, or build a site "
                    f"elsewhere and copy its cache's wheels folder to {folder}. {CACHE_VARIABLE} moves the cache."
                )
            wheels = _sound(Path(fetched), digests)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in wheels.items():
            write_whole(folder / name, content)
    return wheels


def _sound(folder: Path, digests: set[str]) -> dict[str, bytes]:
    found = {path.name: path.read_bytes() for path in sorted(folder.glob("*.whl"))}
    return {name: content for name, content in found.items() if sha256(content).hexdigest() in digests}


def _download(folder: str) -> str:
    """What went wrong, if anything did."""
    command = [sys.executable, "-P", "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-input", "--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14"]
    command += ["--retries=2", "--require-hashes", "-r", str(PINS), "--dest", folder]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return f"nothing for {SECONDS // 60} minutes."
    return ("\n".join(done.stderr.strip().splitlines()[-5:]) or "nothing.") if done.returncode else ""
