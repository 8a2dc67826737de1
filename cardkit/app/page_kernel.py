"""Starts a kernel for a served page, without the parts that only an editor needs."""

import sys

if __name__ == "__main__":
    # Importing a None entry fails, and ipykernel then runs without its debugger, the largest thing it loads.
    sys.modules["debugpy"] = None  # type: ignore[assignment]

    from ipykernel.kernelapp import launch_new_instance
    from ipywidgets import register_comm_target

    import cardkit.app.dashboard  # noqa: F401  (loaded while the kernel is still a spare)

    # ipywidgets does this only if it is imported by a running kernel. A page needs it to fetch its widgets at once.
    register_comm_target()
    launch_new_instance([*sys.argv[1:], "--HistoryManager.enabled=False"])
