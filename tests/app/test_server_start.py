"""What the server makes of the machine that it starts on. Other systems are mocked."""

import errno
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from cardkit import CardkitError
from cardkit.app import DEFAULT_PORT, addresses, room, temp_folder
from cardkit.cli import main
from tests.support import ROOT

UNIX = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")


@UNIX
@pytest.mark.parametrize(
    ("soft", "hard", "ceiling", "asked", "pages", "files"),
    [
        (256, None, 10240, 60, 60, 4096),
        (256, None, 10240, 600, 297, 6650),
        (256, 256, 256, 60, 7, 256),
        (256, 1024, 1024, 60, 42, 1024),
        (20000, 20000, 20000, 60, 60, 20000),
    ],
)
def test_open_files_are_raised_or_pages_are_lowered(monkeypatch, soft, hard, ceiling, asked, pages, files):
    import resource

    limits = [soft, hard or resource.RLIM_INFINITY]

    def set_limits(kind, wanted):
        if wanted[0] > ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits)
    monkeypatch.setattr(resource, "setrlimit", set_limits)
    assert (room.make_room(asked), limits[0]) == (pages, files)


def test_on_windows_the_page_limit_comes_before_the_socket_limit(monkeypatch):
    monkeypatch.setattr(room, "sys", SimpleNamespace(platform="win32"))
    assert [room.make_room(pages) for pages in (30, 60, 500)] == [30, 40, 40]


def test_ports_that_are_in_use_or_reserved_are_skipped(monkeypatch, capsys):
    def bind(port, host):
        if port < DEFAULT_PORT + 800:
            raise OSError(errno.EADDRINUSE if port == DEFAULT_PORT else errno.EACCES, "refused")
        return [port]

    monkeypatch.setattr(addresses, "bind_sockets", bind)
    assert addresses.listen_on("127.0.0.1", None) == [DEFAULT_PORT + 800]
    assert capsys.readouterr().err.count("\n") == 1
    for port, reason in (DEFAULT_PORT, "in use"), (DEFAULT_PORT + 1, "reserved"):
        with pytest.raises(CardkitError, match=f"Port {port} is {reason}.*--port"):
            addresses.listen_on("127.0.0.1", port)


REAL = "A4-C3-F0-11-22-33"
VIRTUAL = [
    ("vEthernet (WSL (Hyper-V firewall))", "172.28.16.1/255.255.240.0", "00-15-5D-01-02-03"),
    ("vEthernet (Default Switch)", "172.17.112.225/255.255.255.240", "00-15-5D-01-02-04"),
    ("Ethernet 2", "192.168.56.1/255.255.255.0", "0A-00-27-00-00-0B"),
    ("Ethernet 3", "192.168.80.1/255.255.255.0", "00-50-56-C0-00-08"),
    ("VMware Network Adapter VMnet1", "192.168.81.1/255.255.255.0", ""),
    ("Tailscale", "100.64.0.7/255.255.255.255", ""),
    ("utun4", "10.8.0.6/", ""),
    ("bridge100", "192.168.64.1/255.255.255.0", REAL),
    ("docker0", "172.17.0.1/255.255.0.0", REAL),
    ("Ethernet", "169.254.3.4/255.255.0.0", REAL),
    ("Unplugged", "10.9.9.9/255.0.0.0", REAL),
    ("lo", "127.0.0.1/255.0.0.0", ""),
]
DOUBTFUL = [
    ("LAN-Verbindung* 2", "192.168.137.1/255.255.255.0", REAL),
    ("vEthernet (Commutateur)", "172.18.62.193/255.255.255.240", "00-15-5D-01-02-05"),
]


def names_among(monkeypatch, adapters):
    def entries(address, hardware):
        ip, mask = address.split("/")
        link = [SimpleNamespace(family=psutil.AF_LINK, address=hardware, netmask=None)] * bool(hardware)
        return [*link, SimpleNamespace(family=socket.AF_INET, address=ip, netmask=mask or None)]

    states = {name: SimpleNamespace(isup=name != "Unplugged") for name, *_ in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: entries(*rest) for name, *rest in adapters})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(addresses, "socket", SimpleNamespace(AF_INET=socket.AF_INET))  # it can open none
    return addresses.reachable_names("0.0.0.0")


@pytest.mark.parametrize("name", ["Wi-Fi", "WLAN", "Ethernet 4", "en0", "wlp2s0", "vEthernet (External)"])
def test_the_address_is_the_real_adapters(monkeypatch, name):
    real = name, "10.1.5.23/255.255.0.0", REAL
    assert names_among(monkeypatch, [*VIRTUAL, real]) == ["10.1.5.23"]
    assert names_among(monkeypatch, [*VIRTUAL, *DOUBTFUL, real]) == [
        "10.1.5.23",
        "192.168.137.1",
        "172.18.62.193",
    ]


def test_virtual_adapters_alone_are_no_network(monkeypatch):
    assert names_among(monkeypatch, VIRTUAL) == []


def test_a_killed_servers_folder_is_cleared_and_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(temp_folder, "LONGEST_TEMP_FOLDER", 999)
    (lessons := tmp_path / "cardkit-lessons").mkdir()
    script = f"""
import tempfile
from cardkit.app import temp_folder
tempfile.tempdir, temp_folder.LONGEST_TEMP_FOLDER = {str(tmp_path)!r}, 999
with temp_folder.temp_folder() as folder:
    input(f"{{folder}}\\n")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as other:
        running = Path(other.stdout.readline().strip())
        with temp_folder.temp_folder() as ours:
            assert set(tmp_path.iterdir()) == {lessons, running, ours}
        other.kill()
    assert running.exists()
    with temp_folder.temp_folder():
        pass
    assert list(tmp_path.iterdir()) == [lessons]


@pytest.mark.parametrize("cause", ["Read-only file system", "No space left on device"])
def test_a_data_folder_that_takes_nothing_is_refused(monkeypatch, capsys, data_folder, cause):
    def refuse(**options):
        raise OSError(errno.EIO, cause)

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    assert main(["serve", "--no-browser", "--token"]) == 1
    assert capsys.readouterr().err.startswith(f"cardkit: Nothing can be saved in {data_folder}: {cause}.")
    assert not list(data_folder.iterdir())


def test_a_file_is_refused_as_the_data_folder(capsys, data_folder):
    data_folder.touch()
    assert main(["serve", "--no-browser"]) == 1
    assert "It is a file." in capsys.readouterr().err
