"""Where the seats listen."""

import errno
import ipaddress
import re
import socket
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import shorten

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
SSH_PORT, WEB_PORT = 2222, 8420
AUTHORITY = r"(?P<name>\[[0-9a-f:.]{2,45}\]|[a-z0-9.-]{1,253})(?P<port>:[0-9]{1,5})?"
"""The host and port of a URL."""
_FORM = r"(?:(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<host>[a-z0-9.-]+)):)?(?P<port>[0-9]{1,5})"
# In the same words on every system. Windows refuses a port that it has reserved as "access denied".
_CAUSES = {
    errno.EADDRINUSE: "address already in use",
    errno.EADDRNOTAVAIL: "not an address of this machine",
    errno.EACCES: "permission denied",
}


class CannotListen(Refusal):
    """The port is taken or forbidden, or the address is not this machine's."""


class Address(NamedTuple):
    host: str = LOOPBACK
    port: int = SSH_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str, usual_port: int = SSH_PORT) -> Address:
    """Read `[ADDRESS:]PORT`. Port 0 asks for any that is free."""
    if not text.strip():
        return Address(port=usual_port)
    form = re.fullmatch(_FORM, text.strip().lower())
    if not form or int(form["port"]) > 65535:
        raise Refusal(
            f'Cannot host on "{shorten(text)}": give a port up to 65535, such as {usual_port}, '
            f"or an address and a port, such as 0.0.0.0:{usual_port}."
        )
    return Address(form["v6"] or form["host"] or LOOPBACK, int(form["port"]))


def listen_on(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        if isinstance(error.__context__, socket.gaierror):
            cause = "no such address"
        else:
            cause = _CAUSES.get(error.errno or 0, str(error.strerror))
        raise CannotListen(
            f"Cannot seat players on {address} ({cause.lower()}): choose another port or address."
        ) from None


def is_private(bound: Address) -> bool:
    """Whether only this machine can connect."""
    return ipaddress.ip_address(bound.host).is_loopback


def reachable_at(bound: Address) -> list[str]:
    """The addresses that players can type, with the likeliest first.

    They are read from this machine's own network interfaces, so a room needs no internet.
    """
    listening = ipaddress.ip_address(bound.host)
    if not listening.is_unspecified:
        return [bound.host]
    family, loopback = (
        (socket.AF_INET, LOOPBACK) if listening.version == 4 else (socket.AF_INET6, "::1")
    )
    import psutil  # Here, so that a launch without seats does not wait for it.

    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    own = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == family
    ]
    usable = [each for each in own if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(usable, key=_unlikeliness)] or [loopback]


def local_name() -> str:
    """This machine's name on the room's network, such as `laptop.local`, if it has a usable one."""
    name = socket.gethostname().lower().partition(".")[0]
    return f"{name}.local" if re.fullmatch("[a-z0-9-]{1,63}", name) and name != "localhost" else ""


def named_url(bound: Address) -> str:
    """Where the room finds the table by name, for a browser that refuses an address in numbers."""
    name = local_name()
    return url_of(name, bound.port) if name and not is_private(bound) else ""


def _unlikeliness(own: ipaddress.IPv4Address | ipaddress.IPv6Address) -> tuple[bool, ...]:
    """A router gives a laptop a private address, most often in 192.168, and keeps .1 for itself.

    Where the laptop has the .1, the network is usually that of its own virtual machines.
    """
    return str(own).endswith(".1"), not own.is_private, not str(own).startswith("192.168.")


def join_line(host: str, port: int) -> str:
    """What a player types. The user name means nothing: the code chooses the seat."""
    return f"ssh -p {port} player@{host}"


def url_of(host: str, port: int) -> str:
    return f"http://{Address(host, port)}"


def parse_public_url(text: str) -> str:
    """Read the address of a tunnel or a proxy, and write it as a browser writes an origin."""
    typed = text.strip().lower()
    if not typed:
        return ""
    form = re.fullmatch(rf"(?:(?P<scheme>https?)://)?{AUTHORITY}/?", typed)
    if not form:
        raise Refusal(
            f'Cannot use "{shorten(text)}" as the public address: give a name with no path '
            "after it, such as https://table.example.org."
        )
    scheme = form["scheme"] or "https"
    usual = form["port"] in (None, ":443" if scheme == "https" else ":80")
    return f"{scheme}://{form['name']}{'' if usual else form['port']}"
