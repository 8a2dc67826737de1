import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.journey
def test_everything_runs_without_numpy_numba_threads_or_processes():
    command = [sys.executable, "-X", "utf8", "-m", "tests.plain_python"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "use_dashboard" in ran.stdout
