"""Join codes. They live in memory alone, so no save, log or export can hold one."""

import secrets
import time
from collections.abc import Callable, Iterable

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.frontends.seats.admission.places import SHARED_PLACES, Place
from apocrypha_tui.frontends.seats.admission.rate_limit import PeerLimits, RateLimit

# Nothing that looks like something else across a table: no 0, 1, i, l or o.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(2))


def _plain(code: str) -> bytes:
    return "".join(filter(str.isalnum, code)).lower().encode()


class Codes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._codes = {place: _new_code() for place in SHARED_PLACES}
        self._tries = PeerLimits(6, 0.1, clock)
        # Guessing from many addresses at once is no faster than this.
        self._all_tries = RateLimit(60, 2, clock)

    def __getitem__(self, place: Place) -> str:
        return self._codes[place]

    def __contains__(self, place: Place) -> bool:
        return place in self._codes

    def follow(self, characters: Iterable[CharacterId]) -> None:
        """Keep codes for just these characters. After an undo, an id can pass to a new one."""
        places = [*map(Seat, characters), *SHARED_PLACES]
        self._codes = {place: self._codes.get(place) or _new_code() for place in places}

    def renew(self, place: Place) -> None:
        self._codes[place] = _new_code()

    def withdraw_all(self) -> None:
        self._codes = {}

    def must_wait(self, peer: str) -> bool:
        return self._all_tries.left < 1 or self._tries.is_spent(peer)

    def admit(self, typed: str, peer: str) -> Place | None:
        """The place that a code opens. After too many wrong ones, no code is even looked at."""
        if self.must_wait(peer):
            return None
        plain = _plain(typed)
        for place, code in self._codes.items():
            if secrets.compare_digest(plain, _plain(code)):
                return place
        self._tries.take(peer)
        self._all_tries.take()
        return None
