import os
import subprocess
import sys


def test_a_closed_pipe_gets_a_message_and_no_traceback(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cardkit", "class", "--data", tmp_path]
    ran = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writer)
    assert ran.returncode == 1
    assert ran.stderr.startswith("cardkit: Stopped, because its output was closed.")
    assert ran.stderr.count("\n") == 1
