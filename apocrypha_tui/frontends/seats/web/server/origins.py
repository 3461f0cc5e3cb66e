"""Which names a browser may reach the server by, and what a page from it may do.

Any site that the GM or a player visits can send requests to a local port. It cannot choose their
`Origin`, and if it points a name of its own at this machine, that name is their `Host`.
"""

import ipaddress
import re

from apocrypha_tui.frontends.seats.admission.address import AUTHORITY, local_name

_SECURITY_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    "Referrer-Policy": "no-referrer",
    "Server": "apocrypha-tui",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)


def _name_in(authority: str) -> str:
    form = re.fullmatch(AUTHORITY, authority.lower())
    return form["name"].strip("[]") if form else ""


def is_in_numbers(host: str) -> bool:
    try:
        ipaddress.ip_address(_name_in(host))
    except ValueError:
        return False
    return True


def is_own_host(host: str, public_url: str) -> bool:
    """No other site has an address in numbers as its name, or `localhost`, or this machine's."""
    name, own = (
        _name_in(host),
        ("localhost", local_name(), _name_in(public_url.partition("://")[2])),
    )
    return is_in_numbers(host) or (bool(name) and name in own)


def is_own_origin(origin: str, host: str, public_url: str) -> bool:
    """A proxy may put its own `Host` in place of the public one."""
    return bool(origin) and origin.lower() in (f"http://{host.lower()}", public_url)


def security_headers(host: str) -> dict[str, str]:
    """`host` is one that has been checked, or is empty."""
    # Before version 15.4, Safari does not count a page's own WebSocket as 'self'.
    # A policy has no way to write an IPv6 address.
    sockets = f" ws://{host} wss://{host}" if host and "[" not in host else ""
    return {**_SECURITY_HEADERS, "Content-Security-Policy": _POLICY + sockets}
