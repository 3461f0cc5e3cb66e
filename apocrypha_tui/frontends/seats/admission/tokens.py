"""Tokens, by which a browser that has once given a right code comes back to its place."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple

from apocrypha_tui.frontends.seats.admission.places import Ending, Place

_ENDINGS_KEPT = 256
UNKNOWN = Ending(
    "removed",
    "This device has no seat here any more: ask the GM for a code.",
    heading="Your seat has ended",
)
STRANGER = Ending("stranger", "This device's seat is in another campaign: ask the GM for a code.")


class Holder(NamedTuple):
    place: Place
    device: str
    """Such as "iPhone"."""


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Tokens:
    """Only each token's digest is kept, so that nothing stored can be used to join."""

    def __init__(self) -> None:
        self.changed: Callable[[], None] = lambda: None
        self._holders: dict[str, Holder] = {}
        self._endings: dict[str, Ending] = {}

    @property
    def holders(self) -> Mapping[str, Holder]:
        """By digest, oldest first."""
        return self._holders

    def issue(self, holder: Holder) -> str:
        token = secrets.token_urlsafe(24)
        self.put(digest_of(token), holder)
        return token

    def put(self, digest: str, holder: Holder) -> None:
        self._holders[digest] = holder
        self.changed()

    def revoke(self, digests: list[str], ending: Ending) -> None:
        """The ending is kept for a phone that is asleep now."""
        for digest in digests:
            self._holders.pop(digest, None)
            self._endings[digest] = ending
        if digests:
            self._endings = dict([*self._endings.items()][-_ENDINGS_KEPT:])
            self.changed()

    def why_revoked(self, digest: str) -> Ending:
        return self._endings.get(digest, UNKNOWN)
