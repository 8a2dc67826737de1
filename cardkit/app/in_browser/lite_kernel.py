"""What JupyterLite's kernel runs before a notebook's first cell."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path

from cardkit.own_games import load_games


def start(home: str, keep: Callable[[], Awaitable[None]]) -> None:
    """`keep` brings the data folder and the browser's copy into step, so that work here counts on the site."""
    shell = import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False  # jedi is too big to bring
    run, receive = shell.kernel.run, shell.kernel.comm_manager.comm_msg

    async def run_and_keep(code: str) -> object:
        await (
            keep()
        )  # an endless cell must not begin while a save is open, or every other tab would wait for it
        result = await run(code)
        await keep()
        return result

    def receive_and_keep(*message: object) -> None:
        receive(*message)
        keep()

    shell.kernel.run, shell.kernel.comm_manager.comm_msg = run_and_keep, receive_and_keep
    for file in sorted(Path(home).glob("games/*/*")):
        load_games(file)
