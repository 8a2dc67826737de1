"""Each page's kernel: started before it is needed, and ended when its page has gone."""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jupyter_client.kernelspec import KernelSpec
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from tornado.ioloop import PeriodicCallback

from cardkit.app.course_files import ThisPython
from cardkit.app.kernel_forks import COMMAND, provisioner_name

SPARE_KERNELS = 2
REFILL_SECONDS = 2
"""The wait before starting a new spare, which would otherwise slow the page that took the last."""
CONNECT_SECONDS = 90
RECONNECT_SECONDS = 15
"""How long a kernel waits for its page: to load, and to come back after a break in the network."""
LAST_ACTION_SECONDS = 1
"""How long it has to store what its page sent as it closed."""
LAST_PAGE_SECONDS = 10
"""How long a stopping server waits for the pages and spares that it has begun."""
TRANSPORT = "tcp" if sys.platform == "win32" else "ipc"
"""Ports are picked well before a kernel binds them. In a rush another may take one, and freeze the server."""


class OwnPython(ThisPython):
    """Every page gets the lean kernel, whichever its notebook names."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec("python3")
        spec.argv = [*COMMAND, "-f", "{connection_file}"]
        spec.metadata["kernel_provisioner"] = {"provisioner_name": provisioner_name()}
        return spec


class PageKernels(AsyncMappingKernelManager):
    """Voila's own preheating keeps a pool for each notebook. These spares can serve any of them."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._spares: list[asyncio.Task[str]] = []
        self._deadlines: dict[str, float] = {}
        self._arriving: dict[Any, str] = {}
        """Each request that is being served, and its kernel once it has one."""
        self._loading: dict[str, str] = {}
        """Each kernel whose page was sent but has not connected, and that page's browser."""
        self._refill_at = 0.0
        self._watcher = PeriodicCallback(self._tidy, 1000)

    def watch(self) -> None:
        self._watcher.start()

    @property
    def open_pages(self) -> int:
        return len(self._deadlines) + sum(not kernel_id for kernel_id in self._arriving.values())

    @contextmanager
    def arriving(self, browser: str) -> Iterator[None]:
        """Count this request's page until it has a kernel, or a rush would pass the limit together."""
        self._arriving[request := asyncio.current_task()] = ""
        try:
            yield
        finally:
            if kernel_id := self._arriving.pop(request):
                self._loading[kernel_id] = browser

    async def end_unloaded(self, browser: str) -> None:
        """A page that is reloaded before it has connected cannot say that it has gone."""
        for kernel_id in [each for each, whose in self._loading.items() if whose == browser]:
            if kernel_id in self._deadlines and not self._kernel_connections.get(kernel_id):
                await self.shutdown_kernel(kernel_id, now=True)

    async def _start(self) -> str:
        return str(await super().start_kernel(kernel_name="python3", path=ApiPath("")))

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        self._refill_at = time.monotonic() + REFILL_SECONDS
        kernel_id = await (self._spares.pop(0) if self._spares else self._start())
        if await self._has_died(kernel_id):
            await self.shutdown_kernel(kernel_id, now=True)
            return await self.start_kernel()
        self._deadlines[kernel_id] = time.monotonic() + CONNECT_SECONDS
        if (request := asyncio.current_task()) in self._arriving:
            self._arriving[request] = kernel_id
        return kernel_id

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        """Kernels are killed. One holds nothing that is not stored, and ipykernel's own ending is slow and racy."""
        self.get_kernel(kernel_id)  # refuses one that is unknown
        self._loading.pop(kernel_id, None)
        was_open = self._deadlines.pop(kernel_id, None)
        if was_open and not now:
            await asyncio.sleep(LAST_ACTION_SECONDS)
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            await super().shutdown_kernel(kernel_id, now=True)

    async def close(self) -> None:
        """Jupyter cannot end a kernel that is still starting."""
        self._watcher.stop()
        if begun := [*self._spares, *self._arriving]:
            await asyncio.wait(begun, timeout=LAST_PAGE_SECONDS)
        ending = [self.shutdown_kernel(kernel_id, now=True) for kernel_id in self.list_kernel_ids()]
        await asyncio.gather(*ending, return_exceptions=True)

    async def _has_died(self, kernel_id: str) -> bool:
        kernel: Any = self.get_kernel(kernel_id)
        return not await kernel.is_alive() and not kernel.shutting_down

    async def _tidy(self) -> None:
        now = time.monotonic()
        if len(self._spares) < SPARE_KERNELS and now >= self._refill_at:
            self._spares.append(asyncio.ensure_future(self._start()))
            self._refill_at = now + REFILL_SECONDS
        for kernel_id, deadline in list(self._deadlines.items()):
            if kernel_id not in self or kernel_id not in self._deadlines:  # its page has just closed
                self._deadlines.pop(kernel_id, None)
            elif await self._has_died(kernel_id):
                await self.shutdown_kernel(kernel_id, now=True)  # so that its page can tell it from a busy one
            elif self._kernel_connections.get(kernel_id):
                self._deadlines[kernel_id] = now + RECONNECT_SECONDS
                self._loading.pop(kernel_id, None)
            elif now > deadline:
                await self.shutdown_kernel(kernel_id, now=True)
