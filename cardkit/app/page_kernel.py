"""Starts a kernel for a served page, without the parts that only an editor needs."""

import gc
import json
import os
import signal
import socket
import sys
from importlib import import_module
from threading import Thread

TEMPLATE = "--template"
"""With this, the process is not a kernel. It forks one whenever `kernel_forks` asks."""


def load() -> None:
    """Most of a kernel's start, done before a page needs it."""
    import_module("ipykernel.kernelapp")
    import_module("cardkit.app.dashboard")


def load_gently() -> None:
    if sys.platform == "linux":
        os.nice(10)  # there it lowers only this thread, so a rush of new pages does not slow those in play
    load()


def load_for_every_page() -> None:
    """Worth it only where kernels share the time and the memory."""
    import_module("cardkit.app.lesson_runner")
    import_module("cardkit.lessons.catalogue").exercise_ids()


def fork_on_request() -> list[str]:
    """Returns only in a fork, with its kernel's arguments. Standard input is a socket to the server."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # no fork is waited for
    gc.freeze()  # or the collector would write to every shared page
    with socket.socket(fileno=os.dup(0)) as server, server.makefile("rb") as requests:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for request in requests:
            try:
                pid = os.fork()
            except OSError:  # the machine is full, and ending here would end every open page
                server.sendall(b"\n")
                continue
            if not pid:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.setsid()
                return [*json.loads(request), f"--IPKernelApp.parent_handle={os.getppid()}"]
            server.sendall(b"%d\n" % pid)
    os._exit(0)  # the server has gone, and the kernels follow their parent


if __name__ == "__main__":
    # Importing a None entry fails, and ipykernel then runs without its debugger, the largest thing it loads.
    sys.modules["debugpy"] = None  # type: ignore[assignment]
    arguments = sys.argv[1:]
    if arguments == [TEMPLATE]:
        load()
        load_for_every_page()
        arguments = fork_on_request()
    else:
        loading = Thread(target=load_gently)
        loading.start()
        loading.join()

    from ipykernel.kernelapp import IPKernelApp
    from ipywidgets import register_comm_target

    # ipywidgets does this only if it is imported by a running kernel. A page needs it to fetch its widgets at once.
    register_comm_target()
    IPKernelApp.launch_instance([*arguments, "--HistoryManager.enabled=False"])
