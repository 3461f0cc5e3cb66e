"""A program's end of the channel: one blocking connection to the app that has a campaign open."""

import socket
from contextlib import suppress
from pathlib import Path
from typing import Self

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.programs.channel.address import Address, open_socket, read_address
from apocrypha_tui.frontends.programs.channel.messages import Call, Reply, Request
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import read_holder
from apocrypha_tui.version import VERSION

SECONDS_TO_ANSWER = 10.0


class AppGone(Exception):
    """The connection ended with no answer, so the request may or may not have been carried out."""


class Connection:
    def __init__(self, opened: socket.socket) -> None:
        self._socket = opened
        self._replies = opened.makefile("rb")
        self.notices: list[str] = []

    def greet(self, address: Address) -> bool:
        """Whether this is the app, and is listening. Only then is a request sent."""
        proof = f"{address.proof}\n".encode()
        self._socket.sendall(f"{address.key}\n".encode())
        if self._replies.read(len(proof)) != proof:
            return False
        # To give up on a request that was sent would leave its fate unknown.
        self._socket.settimeout(None)
        return True

    def ask(self, request: Request) -> Json:
        try:
            self._socket.sendall(Call(request=request).model_dump_json().encode() + b"\n")
            line = self._replies.readline()
        except (OSError, ValueError):
            raise AppGone from None
        if not line.endswith(b"\n"):
            raise AppGone
        reply = Reply.model_validate_json(line)
        self.notices += reply.notices
        if reply.refusal is not None:
            raise Refusal(reply.refusal)
        return reply.result

    def interrupt(self) -> None:
        """From another thread, make `ask` stop waiting."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._replies.close()
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(folder: Folder, patience: float = SECONDS_TO_ANSWER) -> Connection | None:
    """None if no app of this user's is listening. An app that does not answer is a refusal."""
    announced = read_holder(folder.path).address
    if not announced or (address := read_address(Path(announced))) is None:
        return None
    connection = None
    try:
        connection = Connection(open_socket(Path(announced), address, patience))
        if connection.greet(address):
            if address.version == VERSION:
                connection, greeted = None, connection
                return greeted
            raise Refusal(
                f"{folder.name} is open in version {address.version} of the app, and this is "
                f"{VERSION}: start the app again."
            )
    except TimeoutError:
        raise Refusal(
            f"Not done: the app that has {folder.name} open does not answer. "
            "If it is suspended, bring it back, and try again."
        ) from None
    except OSError:
        pass
    finally:
        if connection:
            connection.close()
    return None
