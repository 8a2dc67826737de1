"""Starts a kernel for a served page, without the parts that only an editor needs."""

import os
import sys
from importlib import import_module
from threading import Thread


def load() -> None:
    """Most of a kernel's start, done while it is still a spare."""
    if sys.platform == "linux":
        os.nice(10)  # there it lowers only this thread, so a rush of new pages does not slow those in play
    import_module("ipykernel.kernelapp")
    import_module("cardkit.app.dashboard")


if __name__ == "__main__":
    # Importing a None entry fails, and ipykernel then runs without its debugger, the largest thing it loads.
    sys.modules["debugpy"] = None  # type: ignore[assignment]
    loading = Thread(target=load)
    loading.start()
    loading.join()

    from ipykernel.kernelapp import IPKernelApp
    from ipywidgets import register_comm_target

    class PageKernel(IPKernelApp):
        def close(self) -> None:
            """ipykernel closes its sockets first, and a control thread that is still answering logs a traceback."""
            if self.control_thread and self.control_thread.is_alive():
                self.control_thread.stop()
                self.control_thread.join()
            super().close()

    # ipywidgets does this only if it is imported by a running kernel. A page needs it to fetch its widgets at once.
    register_comm_target()
    PageKernel.launch_instance([*sys.argv[1:], "--HistoryManager.enabled=False"])
