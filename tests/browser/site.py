"""A static site, served under a sub-path by a plain file server on loopback."""

import os
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SUB_PATH = "school/cards"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    def __init__(self, root, package=None):
        """`package` is the folder to import cardkit from, in place of the checkout."""
        self.root, self.folder, self.port = Path(root), Path(root) / SUB_PATH, 0
        self.env = {"PYTHONPATH": str(package)} if package else {}

    def build(self, *options):
        self.root.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "cardkit", "site", self.folder, *options]
        built = subprocess.run(
            command, cwd=self.root, env=os.environ | self.env, capture_output=True, text=True
        )
        assert built.returncode == 0, built.stderr
        return self

    def start(self):
        """At the same address as before, if it has been stopped."""
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(Quiet, directory=self.root))
        self.port = self.server.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}/{SUB_PATH}/"
        Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
