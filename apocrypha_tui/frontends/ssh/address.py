"""Where the seats listen."""

import ipaddress
import os
import re
import socket
from typing import NamedTuple

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import shorten

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 2222
_FORM = re.compile(r"(?:(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<host>[a-z0-9.-]+)):)?(?P<port>[0-9]{1,5})")


class Address(NamedTuple):
    host: str = LOOPBACK
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read `[ADDRESS:]PORT`. Port 0 asks for any that is free."""
    if not text.strip():
        return Address()
    form = _FORM.fullmatch(text.strip().lower())
    if not form or int(form["port"]) > 65535:
        raise Refusal(
            f'Cannot host on "{shorten(text)}": give a port up to 65535, such as {DEFAULT_PORT}, '
            f"or an address and a port, such as 0.0.0.0:{DEFAULT_PORT}."
        )
    return Address(form["v6"] or form["host"] or LOOPBACK, int(form["port"]))


def listen_on(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Refusal(
            f"Cannot seat players on {address} ({cause.lower()}): choose another port or address."
        ) from None


def is_private(bound: Address) -> bool:
    """Whether only this machine can connect."""
    return ipaddress.ip_address(bound.host).is_loopback


def join_line(bound: Address) -> str:
    """What a player types. The user name means nothing: the code chooses the seat."""
    everywhere = ipaddress.ip_address(bound.host).is_unspecified
    return f"ssh -p {bound.port} player@{socket.gethostname() if everywhere else bound.host}"
