import asyncio
from itertools import count
from types import SimpleNamespace

from cardkit.app import kernels


class Counted(kernels.PageKernels):
    async def _start(self):
        return str(next(self.numbers))

    async def _has_died(self, kernel_id):
        return False


def test_a_page_every_second_still_finds_a_spare(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: clock.now, now=100)
    monkeypatch.setattr(kernels, "time", clock)

    async def spares_found():
        manager, found = Counted(), []
        manager.numbers = count()
        for _ in range(kernels.SPARE_KERNELS):
            await manager._tidy()
        for _ in range(8):
            found.append(bool(manager._spares))
            await manager.start_kernel()
            clock.now += 1
            await manager._tidy()
        return found

    assert all(asyncio.run(spares_found()))
