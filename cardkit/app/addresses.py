"""Where the server listens, and the address that other machines use. Finding it sends nothing."""

import errno
import re
import socket
import sys
from ipaddress import ip_interface

import psutil
from tornado.netutil import bind_sockets

from cardkit.app import DEFAULT_PORT
from cardkit.errors import CardkitError

EVERY_ADDRESS = ("0.0.0.0", "::", "")
PORTS_TRIED = 2000
"""Windows reserves ports by the hundred, often many hundreds in a row."""
VIRTUAL_NAMES = re.compile(
    r"docker|br-|veth(?!ernet)|virbr|lx[cd]br|podman|cni|vboxnet|vmnet|bridge1\d\d|u?tun|tap|wg|zt"
    r"|.*(virtualbox|vmware|wsl|default switch|docker|tailscale|zerotier|wireguard|vpn|loopback|bluetooth)",
    re.IGNORECASE,
)
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")
"""The host's side of VirtualBox's and VMware's networks, which Windows may call just "Ethernet 2"."""


def listen_on(host: str, port: int | None) -> list[socket.socket]:
    """Listen on the port asked for, or on the first from the default up that is neither in use nor reserved."""
    for each in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            sockets = bind_sockets(each, host)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise CardkitError(f"Cannot listen on {host}, port {each}: {error.strerror}.") from error
            reason = "reserved" if error.errno == errno.EACCES else "in use: cardkit may already be running"
        else:
            if port is None and each != DEFAULT_PORT:
                print(f"Port {DEFAULT_PORT} is in use or reserved, so this is on {each}.", file=sys.stderr)
            return sockets
    raise CardkitError(f"Port {each} is {reason}. Choose another with --port.")


def reachable_names(host: str) -> list[str]:
    """The names or addresses for other machines to use, the likeliest first. With no network there are none."""
    if host not in EVERY_ADDRESS:
        return [f"[{host}]" if ":" in host else host]
    up = [name for name, state in psutil.net_if_stats().items() if state.isup]
    doubts = {}
    for name, addresses in psutil.net_if_addrs().items():
        links = (each.address for each in addresses if each.family == psutil.AF_LINK)
        hardware = next(links, "").lower().replace("-", ":")
        if name not in up or VIRTUAL_NAMES.match(name) or hardware.startswith(VIRTUAL_HARDWARE):
            continue
        for each in (each for each in addresses if each.family == socket.AF_INET):
            address = ip_interface(f"{each.address}/{each.netmask or 24}")
            if not address.ip.is_loopback and not address.ip.is_link_local:
                # Names differ by language. But a machine is first on a network that it made for its own guests,
                # and a tunnel has no hardware. Hyper-V's switches may be real, so they are only doubted.
                first = address.ip == address.network.network_address + 1
                doubts[each.address] = 2 * first + (not hardware) + name.startswith("vEthernet")
    return sorted(doubts, key=doubts.__getitem__)
