"""Kernels forked from one template process, which has done the imports that are most of a kernel's start."""

import asyncio
import json
import socket
import sys
from contextlib import suppress
from importlib.metadata import EntryPoint
from threading import Lock
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.launcher import launch_kernel
from jupyter_client.provisioning.factory import KernelProvisionerFactory
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from cardkit.app.page_kernel import TEMPLATE
from cardkit.own_games import game_files

COMMAND = (sys.executable, "-P", "-m", "cardkit.app.page_kernel")
"""-P keeps a teacher's own files, in the served folder, from shadowing modules."""


def provisioner_name() -> str:
    """Forking is safe only on Linux, and only if no games file may have started a thread."""
    if sys.platform != "linux" or game_files():
        return "local-provisioner"
    entry = EntryPoint("cardkit-forks", f"{__name__}:Forking", KernelProvisionerFactory.GROUP_NAME)
    KernelProvisionerFactory.provisioners[entry.name] = entry
    return entry.name


class Fork(psutil.Process):
    """As much of a `Popen` as a provisioner uses."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self.is_running() and self.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def wait(self, timeout: float | None = None) -> int:
        """It is asked only once it has ended, and its status went to the template."""
        return 0

    def send_signal(self, sig: int) -> None:
        with suppress(psutil.NoSuchProcess):
            super().send_signal(sig)


class Template:
    def __init__(self) -> None:
        self._turn = Lock()
        self._process: Any = None

    def fork(self, arguments: list[str], **options: Any) -> Fork:
        """All of a server's kernels have one folder and environment, so the first one's `options` serve."""
        with self._turn:
            if self._process is None or self._process.poll() is not None:
                self._socket, theirs = socket.socketpair()
                with theirs:
                    self._process = launch_kernel([*COMMAND, TEMPLATE], stdin=theirs.fileno(), **options)
            self._socket.sendall(json.dumps(arguments).encode() + b"\n")
            with self._socket.makefile("rb") as replies:
                return Fork(int(replies.readline()))


class Forking(LocalProvisioner):
    process: Any
    template = Template()

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        options = {name: kwargs.get(name) for name in ("env", "cwd")}
        try:
            self.process = await asyncio.to_thread(self.template.fork, cmd[len(COMMAND) :], **options)
        except (OSError, ValueError, psutil.Error):  # the template has died, or could not fork
            return await super().launch_kernel(cmd, **kwargs)
        self.pid = self.pgid = self.process.pid
        return self.connection_info
