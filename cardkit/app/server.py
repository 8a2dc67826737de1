"""`cardkit serve`: Voila, cut down to the routes that the dashboard and lessons need."""

import logging
import os
import signal
import socket
import sys
import tempfile
import webbrowser
from contextlib import closing, suppress
from hashlib import sha256
from html import escape
from pathlib import Path
from threading import Thread
from typing import Any

import segno
from jinja2 import FileSystemLoader
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.web import StaticFileHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from cardkit.app import DOWNLOADS_PATH, DOWNLOADS_VARIABLE, MOST_PAGES
from cardkit.app.access import access_token, is_loopback, loopback_only
from cardkit.app.addresses import listen_on, reachable_names
from cardkit.app.classroom import join_route
from cardkit.app.course_files import served_folder
from cardkit.app.kernels import TRANSPORT, OwnPython, PageKernels
from cardkit.app.notebook_handler import TEMPLATES, NotebookHandler
from cardkit.app.room import make_room
from cardkit.app.temp_folder import temp_folder
from cardkit.background.shared import shared_pool
from cardkit.boards.links import ORIGIN_VARIABLE, TOKEN_VARIABLE
from cardkit.boards.screen import START_UP_VARIABLE
from cardkit.coach.workers import warm_up
from cardkit.errors import CardkitError, StoreError
from cardkit.notebook_files import DASHBOARD, LESSONS_VARIABLE
from cardkit.store.database import DATA_VARIABLE, DamagedStore, Store, data_folder

LEAST_SPACE = 256 * 1024
"""The bytes that the data folder must be able to take. A new database needs about half of them."""
IDLE_SECONDS = 30
"""A browser would keep its six connections for minutes after a page has loaded, or been turned away."""
WARM_UP_SECONDS = 10
"""The coach loads, or compiles, once the first page has had the machine to itself."""
# Widgets load their code from blobs, and Voila's own scripts need eval. No other host is allowed.
CONTENT_POLICY = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
UNUSED_ROUTES = ("/voila/tree", "/voila/api/contents", "/voila/files", "/login", "/logout")


def serve(
    host: str = "127.0.0.1",
    port: int | None = None,
    data: Path | None = None,
    start_up: str = "",
    open_browser: bool = True,
    most_pages: int = MOST_PAGES,
    need_token: bool = False,
    lessons: Path | None = None,
) -> None:
    """Run the dashboard until interrupted. `start_up` holds the letters S, M, C and * of the start-up choices."""
    folder, root = (data or data_folder()).resolve(), served_folder(lessons)
    _check_writable(folder)
    _check_store(folder)
    token = access_token(folder) if need_token or not is_loopback(host) else ""
    room = make_room(most_pages)
    if room < most_pages:
        print(f"This system's limit on open connections leaves room for {room} pages at once.", file=sys.stderr)
    sockets, names = listen_on(host, port), reachable_names(host)
    if not names:
        print("No network was found, so no other machine can join. Connect, then restart.", file=sys.stderr)
    elif names[1:]:
        print(
            f"If no one can connect, start again with --host {' or --host '.join(names[1:])}", file=sys.stderr
        )
    origin = f"http://{names[0] if names else '127.0.0.1'}:{sockets[0].getsockname()[1]}"
    os.environ.update({DATA_VARIABLE: str(folder), START_UP_VARIABLE: start_up, "SERVER_SOFTWARE": "voila"})
    os.environ.update({TOKEN_VARIABLE: token, ORIGIN_VARIABLE: origin if token else ""})
    os.environ[LESSONS_VARIABLE] = str(root)
    for name in ("tornado.general", "tornado.application"):
        logging.getLogger(name).setLevel(logging.ERROR)  # they warn of Jupyter's defaults, and of old pages
    server = Server(config=_config(root, token))
    server.sockets, server.most_pages = sockets, room
    server.link, server.open_browser = f"{origin}/" + f"?token={token}" * bool(token), open_browser
    with temp_folder() as temp, shared_pool(folder=temp):
        server.connection_dir_root, os.environ[DOWNLOADS_VARIABLE] = str(temp), str(temp / "downloads")
        server.initialize([])
        server.start()
    with suppress(StoreError), closing(Store(folder)) as store:
        store.flush()  # the kernels were killed, and whoever copies the database may leave its log behind


def _check_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(os.urandom(LEAST_SPACE))
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CardkitError(
            f"Nothing can be saved in {folder}: {cause}. Mend that, or choose another folder with --data."
        ) from error


def _check_store(folder: Path) -> None:
    store = Store(folder)
    try:
        store.check()
    except DamagedStore as error:
        raise CardkitError(f"{error} The data folder is {folder}.") from error
    except StoreError as error:
        print(f"Games will not be saved in {folder}. {error}", file=sys.stderr)
    finally:
        store.close()


def _config(root: Path, token: str) -> Config:
    config = Config()
    config.Voila.update(root_dir=str(root), token=token, log_level=logging.ERROR, config_file_paths=[])
    if token:
        config.Voila.cookie_secret = sha256(
            f"cookie {token}".encode()
        ).digest()  # so sign-ins outlive a restart
    config.Voila.tornado_settings = {
        "headers": {"Content-Security-Policy": CONTENT_POLICY, "Referrer-Policy": "same-origin"},
        "log_function": lambda handler: None,  # an address may hold the token
    }
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=PageKernels,
        kernel_spec_manager_class=OwnPython,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=[
            "anywidget",
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
        ],
        attempt_fix_notebook=False,
    )
    config.KernelManager.transport = TRANSPORT
    config.KernelManager.transport_encryption = "auto"
    config.KernelManager.autorestart = False  # a restarted kernel has lost its widgets
    config.ZMQChannelsWebsocketConnection.limit_rate = False  # a dropped scene would leave a board waiting
    return config


class PageHandler(NotebookHandler):
    course_map = "/?page=course"

    @allow_unauthenticated  # to answer with a notice, not a sign-in form
    async def get(self, path: str | None = None) -> None:
        server: Server = self.settings["voila"]
        browser = self.get_cookie("_xsrf") or self.xsrf_token.decode()
        if self.current_user and self.kernel_manager.open_pages >= server.most_pages:
            await self.kernel_manager.end_unloaded(browser)
        if not self.current_user:
            advice = 'Ask for the whole link, with its token, or <a href="/join">join with your class code</a>.'
            self._notice(403, "This link is incomplete", advice)
        elif self.kernel_manager.open_pages >= server.most_pages:
            self.set_header("Retry-After", "30")
            self._notice(503, "This cardkit is full", "Close any spare cardkit tabs, or try again in a minute.")
        elif path and not (path.endswith(".ipynb") and path in os.listdir(server.root_dir)):  # noqa: PTH208
            self._notice(404, "There is no such page", "Check the address.")
        else:
            try:
                with self.kernel_manager.arriving(browser):
                    await self.serve(path or DASHBOARD)
            except CardkitError as error:
                self._notice(500, "This lesson is damaged", escape(str(error)))

    def _notice(self, status: int, title: str, advice: str) -> None:
        self.set_status(status)
        self.finish(self.get_template("error.html").render(status_message=title, advice=advice))


class Server(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]
    link: str
    most_pages: int

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(TEMPLATES))

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        settings["jinja2_env"].loader = FileSystemLoader(TEMPLATES)  # for error.html
        return dict(settings)

    def init_handlers(self) -> list[tuple[Any, ...]]:
        routes = super().init_handlers()
        options = next(route[2] for route in routes if route[1] is TornadoVoilaHandler)
        pages: list[tuple[Any, ...]] = [
            ("/", PageHandler, options),
            ("/voila/render/(.*)", PageHandler, options),
        ]
        pages.append((join_route.PATH, join_route.Door, {"token": self.token}))
        zips = DOWNLOADS_PATH + r"([0-9a-f]{32}\.zip)"  # only a teacher is told a name
        pages.append((zips, StaticFileHandler, {"path": os.environ.get(DOWNLOADS_VARIABLE, "")}))
        return pages + [route for route in routes if not route[0].startswith(UNUSED_ROUTES)]

    def listen(self) -> None:
        routes = self.app if self.token else loopback_only(self.app)
        HTTPServer(routes, idle_connection_timeout=IDLE_SECONDS).add_sockets(self.sockets)
        self.kernel_manager.watch()
        print(f"cardkit is running at {self.link}\nPress Ctrl+C to stop it.", flush=True)
        if self.token:
            print("Anyone on this network who has that link can join. Plain HTTP is not encrypted.")
            with suppress(UnicodeEncodeError):  # this terminal cannot draw it
                segno.make_qr(self.link).terminal(compact=True)
            sys.stdout.flush()
        if self.open_browser:
            Thread(target=webbrowser.open, args=(self.link,), daemon=True).start()
        self.ioloop = IOLoop.current()
        self.ioloop.call_later(WARM_UP_SECONDS, warm_up)
        # Raised as an exception, Ctrl+C could land inside a request.
        usual = signal.signal(signal.SIGINT, self._handle_signal_stop)
        try:
            self.ioloop.start()
        finally:
            signal.signal(signal.SIGINT, usual)
            self.stop()

    def stop(self) -> None:
        """Voila's own removes the kernels' folder first, from under any that is starting."""
        self.most_pages = 0
        self.ioloop.run_sync(self.kernel_manager.close)
