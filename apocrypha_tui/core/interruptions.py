"""Two ways in which a rule stops, and has the bus go on with its command differently."""


class NeedsConsent(Exception):
    """Raised by a rule that a player may ask for but not do. `str()` says what is asked."""

    def __init__(self, asks: str, amending: int | None, *, sheet: bool = False) -> None:
        super().__init__(asks)
        self.amending, self.sheet = amending, sheet


class LateAmendment(Exception):
    """Raised by a rule that amends something that others have acted after.

    The bus runs the rule again on the table as it was then, and plays the later entries again.
    """

    def __init__(self, since: int) -> None:
        self.since = since
