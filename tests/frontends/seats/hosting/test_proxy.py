"""Remote players, by way of a TLS proxy of the test's own, on loopback."""

import asyncio
import datetime
import re
import ssl
from contextlib import suppress

import aiohttp
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.admission.address import parse_public_url

NAME = "table.example"


def certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, NAME)])
    valid = now, now + datetime.timedelta(days=1)
    signed = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid).sign(
        key, hashes.SHA256()
    )
    pem, path = serialization.Encoding.PEM, folder / "proxy.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(private + signed.public_bytes(pem))
    return path


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
    writer.transport.abort()


class Proxy:
    """Ends TLS, and adds the player's address. Like nginx, it may put its own `Host`."""

    def __init__(self, table, folder, keeps_host):
        self.table, self.keeps_host, self.player = table, keeps_host, "198.51.100.7"
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(certificate(folder))
        self.server = table.run(asyncio.start_server(self._pass_on, "127.0.0.1", 0, ssl=tls))
        self.port = self.server.sockets[0].getsockname()[1]

    async def _pass_on(self, reader, writer):
        address = self.table.hosting.web.address
        head = (await reader.readuntil(b"\r\n\r\n")).decode().removesuffix("\r\n")
        if not self.keeps_host:
            head = re.sub(r"Host: \S+", f"Host: {address}", head)
        from_table, to_table = await asyncio.open_connection(*address)
        to_table.write(f"{head}X-Forwarded-For: {self.player}\r\n\r\n".encode())
        with suppress(asyncio.CancelledError):
            await asyncio.gather(pipe(reader, to_table), pipe(from_table, writer))

    def ask(self, code, **headers):
        at, headers = f"https://127.0.0.1:{self.port}", {"Host": NAME, **headers}
        phone = self.table.open_socket(at, origin=f"https://{NAME}", headers=headers, ssl=False)
        return phone.send({"type": "join", "code": code})


@pytest.fixture(params=[True, False], ids=["keeps Host", "replaces Host"])
def proxy(table, tmp_path, request):
    proxy = Proxy(table, tmp_path, request.param)
    yield proxy
    table.call(proxy.server.close)


def test_a_proxy_leads_to_the_table_only_once_the_gm_has_named_it(table, proxy):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        proxy.ask(table.code("Mira"))
    table.call(table.hosting.set_public_url, NAME)
    assert table.link("Mira") == f"https://{NAME}/#{table.code('Mira')}"
    proxy.ask(table.code("Mira")).wait_for("Smuggler").roll()
    assert table.entries[-1].by == "Mira Voss"
    assert [each.peer for each in table.seating.seated()] == [proxy.player]
    table.restart()
    assert table.hosting.web.public_url == f"https://{NAME}"


def test_behind_a_proxy_a_guesser_waits_whoever_they_claim_to_be_and_others_do_not(table, proxy):
    table.call(table.hosting.set_public_url, NAME)
    for number in range(7):
        ending = proxy.ask("aaaa-aaaa", **{"X-Forwarded-For": f"203.0.113.{number}"}).ending
    assert "Too many wrong codes" in ending["text"]
    proxy.player = "198.51.100.8"
    assert proxy.ask(table.code("Mira")).token


def test_with_no_proxy_named_a_claimed_address_is_not_believed(table):
    phone = table.open_socket(headers={"X-Forwarded-For": "203.0.113.1"})
    assert phone.send({"type": "join", "code": table.code("Mira")}).token
    assert table.seating.seated()[0].peer == "127.0.0.1"


def test_the_public_address_can_come_from_the_environment(table, monkeypatch):
    monkeypatch.setenv("APOCRYPHA_WEB_URL", NAME)
    table.restart("0")
    assert table.link("tv").startswith(f"https://{NAME}/tv#")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" Table.Example ", "https://table.example"),
        ("https://table.example:443/", "https://table.example"),
        ("HTTP://laptop.local:8420", "http://laptop.local:8420"),
        ("", ""),
    ],
)
def test_a_public_address_is_read_as_a_browser_writes_an_origin(typed, read):
    assert parse_public_url(typed) == read


@pytest.mark.parametrize("typed", ["table.example/game", "ftp://table.example", "a b", "a@b"])
def test_a_public_address_with_a_path_or_another_scheme_is_refused(typed):
    with pytest.raises(Refusal, match="no path"):
        parse_public_url(typed)
