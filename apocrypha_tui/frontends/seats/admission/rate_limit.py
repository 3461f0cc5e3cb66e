"""How much of something may happen, and how fast."""

import time
from collections.abc import Callable
from functools import partial


class RateLimit:
    """A token bucket: `burst` at once, and `per_second` after that."""

    def __init__(
        self, burst: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._rate, self._clock = burst, per_second, clock
        self._left, self._since = burst, clock()

    @property
    def left(self) -> float:
        return min(self._burst, self._left + (self._clock() - self._since) * self._rate)

    @property
    def is_full(self) -> bool:
        return self.left >= self._burst

    def take(self, amount: float = 1) -> bool:
        if (left := self.left) < amount:
            return False
        self._left, self._since = left - amount, self._clock()
        return True

    def charge(self, amount: float) -> float:
        """Take what has been used already, and return the seconds until any debt is paid."""
        self._left, self._since = self.left - amount, self._clock()
        return max(0.0, -self._left / self._rate)


class PeerLimits:
    """A `RateLimit` for each network address. One that has filled up again is forgotten."""

    def __init__(
        self, burst: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._new = partial(RateLimit, burst, per_second, clock)
        self._limits: dict[str, RateLimit] = {}

    def is_spent(self, peer: str) -> bool:
        return peer in self._limits and self._limits[peer].left < 1

    def take(self, peer: str) -> bool:
        if peer not in self._limits:
            self._limits = {who: limit for who, limit in self._limits.items() if not limit.is_full}
            self._limits[peer] = self._new()
        return self._limits[peer].take()
