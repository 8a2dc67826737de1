"""All that lies under `lite/`: JupyterLab, a kernel that has cardkit, and the lessons."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardkit.app.site.lite.lab import extension_files, extension_list, extension_settings, lab_files
from cardkit.app.site.lite.wheels import pinned_wheels
from cardkit.app.site.page_files import RUNTIME_FOLDER, digest_of
from cardkit.app.site.python_files import python_files, zipped
from cardkit.lessons.course import lessons_in

STATIC = Path(__file__).parent / "static"
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
SHIMS = "ipykernel-", "piplite-", "pyodide_kernel-"
"""The wheels inside the kernel's extension that it imports."""
DISABLED = [
    # It unregisters every other service worker, and so would end the site's working offline.
    "@jupyterlite/application-extension:service-worker-manager",
]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/filebrowser-extension:browser": {"showLastModifiedColumn": False},
    # With no SharedArrayBuffer, Interrupt cannot stop a cell. Restart, beside it, can.
    "@jupyterlab/notebook-extension:panel": {"toolbar": [{"name": "interrupt", "disabled": True}]},
}
LANGUAGES = {"all": {"en": {"displayName": "English", "nativeName": "English"}}, "en": {}}
NEVER = "1970-01-01T00:00:00Z"
"""The lessons' date, which is fixed so that the same lessons give the same site."""


def lite_files(lessons: Path, app: str, say: Callable[[str], object] = str) -> dict[str, bytes]:
    """`app` is the site's folder of cardkit's own scripts."""
    wheels = pinned_wheels(say)
    files = lab_files(wheels.pop(next(name for name in wheels if name.startswith("jupyterlite_core-"))))
    files |= extension_files(wheels.values()) | _notebooks(lessons)
    libraries = {name: wheels[name] for name in wheels if not name.startswith("jupyterl")}
    libraries |= {Path(name).name: files[name] for name in files if Path(name).name.startswith(SHIMS)}
    own = {path.name: path.read_bytes() for path in STATIC.iterdir()}
    own |= {"python.zip": zipped(python_files(lessons)), "parts.js": _parts(app, [*libraries])}
    folder = f"cardkit-{digest_of(own)}"  # so that no cache can mix two builds
    files |= {f"{folder}/{name}": content for name, content in own.items()}
    files |= {f"wheels/{name}": content for name, content in libraries.items()}
    head = f'<link rel="stylesheet" href="../{folder}/bar.css"><script type="module" src="../{folder}/bar.js"></script>'
    files["lab/index.html"] = files["lab/index.html"].replace(b"</head>", f"{head}</head>".encode())
    files["build/schemas/all_federated.json"] = _json(extension_settings(files))
    files |= {f"api/translations/{name}.json": _json({"data": data}) for name, data in LANGUAGES.items()}
    files["jupyter-lite.json"] = _json(_configuration(files, folder))
    return {f"lite/{name}": content for name, content in files.items()}


def _parts(app: str, wheels: list[str]) -> bytes:
    archives = ["python.zip", *(f"../wheels/{name}" for name in wheels)]
    return f'export const archives = {json.dumps(archives)}, keeperScript = "../../{app}/keeper.js";\n'.encode()


def _configuration(files: dict[str, bytes], folder: str) -> Any:
    kernel = {
        "pyodideUrl": f"./{folder}/kernel.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "indexURL": f"../{RUNTIME_FOLDER}/",
            # The kernel would otherwise try to install these.
            "packages": ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"],
        },
    }
    configuration = json.loads(files["jupyter-lite.json"])
    configuration["jupyter-config-data"] |= {
        "contentsAllJsonFile": "all.json",
        "disabledExtensions": DISABLED,
        "exposeAppInBrowser": True,
        "federated_extensions": extension_list(files),
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": SETTINGS,
    }
    return configuration


def _notebooks(folder: Path) -> dict[str, bytes]:
    """JupyterLite prefers the copy that a student has saved in their browser to these."""
    files, listed = {}, []
    for lesson in lessons_in(folder):
        notebook = json.loads((folder / lesson.file).read_bytes())
        notebook["metadata"]["kernelspec"] = KERNEL
        files[f"files/{lesson.file}"] = _json(notebook)
        listed.append(
            {"name": lesson.file, "path": lesson.file, "type": "notebook", "writable": True}
            | {"created": NEVER, "last_modified": NEVER, "content": None, "format": None, "mimetype": None}
        )
    return files | {"api/contents/all.json": _json({"content": listed})}


def _json(value: object) -> bytes:
    return json.dumps(value).encode()
