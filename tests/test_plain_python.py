import subprocess
import sys

import pytest

from tests.support import ROOT

SCRIPT = """
import _thread, os, subprocess, sys, threading

def no_thread(*arguments, **options):
    raise RuntimeError("can't start new thread")

def no_process(*arguments, **options):
    raise OSError("emscripten does not support processes.")

sys.modules.update(dict.fromkeys(["numpy", "numba", "matplotlib", "psutil", "_multiprocessing"]))
threading.Thread.start = _thread.start_new_thread = no_thread
subprocess.Popen.__init__ = os.fork = os.posix_spawn = no_process
del os.link

from tests.plain_python import main
main()
"""


@pytest.mark.journey
def test_everything_runs_without_numpy_numba_threads_or_processes():
    command = [sys.executable, "-X", "utf8", "-c", SCRIPT]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "10-write-a-player" in ran.stdout
