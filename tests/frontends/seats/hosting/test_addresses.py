import socket

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.admission.address import Address, listen_on, reachable_at


def test_a_busy_port_is_called_busy():
    with listen_on(Address(port=0)) as taken, pytest.raises(Refusal, match="already in use"):
        listen_on(Address(*taken.getsockname()))


@pytest.mark.parametrize(
    ("bound", "own", "offered"),
    [
        ("0.0.0.0", "127.0.0.1 172.17.0.1 10.0.0.7 fd00::7", "10.0.0.7 172.17.0.1"),
        ("0.0.0.0", "100.64.0.9 10.8.0.2 192.168.1.5", "192.168.1.5 10.8.0.2 100.64.0.9"),
        ("0.0.0.0", "127.0.0.1 169.254.3.3 -192.168.1.5", "127.0.0.1"),
        ("::", "::1 fe80::1%en0 fd00::7 10.0.0.7", "fd00::7"),
        ("10.8.0.2", "10.8.0.2 192.168.1.5", "10.8.0.2"),
    ],
)
def test_players_are_given_the_rooms_address_first(interfaces, bound, own, offered):
    interfaces(*own.split())
    assert reachable_at(Address(bound)) == offered.split()


def test_this_machines_real_interfaces_give_an_address():
    assert all(socket.inet_aton(host) for host in reachable_at(Address("0.0.0.0")))
