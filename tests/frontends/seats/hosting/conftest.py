import socket
from types import SimpleNamespace

import psutil
import pytest

from tests.frontends.seats.hosting.serving import Served
from tests.support import APOCRYPHA_PARTY


@pytest.fixture
def table(library):
    """Apocrypha, served to browsers, with a difficulty declared."""
    with Served(library, "apocrypha", [*APOCRYPHA_PARTY, "call vs 14"]) as served:
        yield served


@pytest.fixture
def interfaces(monkeypatch):
    """Give this machine these addresses, each on an interface. One that starts with - is down."""

    def have(*addresses):
        def entry(text):
            family = socket.AF_INET6 if ":" in text else socket.AF_INET
            return SimpleNamespace(family=family, address=text.lstrip("-"))

        stats = {text: SimpleNamespace(isup=not text.startswith("-")) for text in addresses}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: {t: [entry(t)] for t in addresses})

    return have
