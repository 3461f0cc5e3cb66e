"""When Python looks for garbage, in a process that does nothing but run the GM's app.

A closed dialog is thousands of objects that refer to each other. Left alone, Python keeps dozens
of those, and then holds up a key while it looks through everything that the app has loaded.
"""

import asyncio
import gc

_SECONDS_TO_CLOSE = 0.05
"""By then Textual has let go of the dialog, and has drawn what was beneath it."""


class Garbage:
    """For an app that shares its process, and so leaves the collector alone."""

    def table_closed(self) -> None: ...

    def dialog_closed(self) -> None: ...


class PromptlyCollected(Garbage):
    def __init__(self) -> None:
        self._table_is_frozen = False

    def table_closed(self) -> None:
        gc.unfreeze()
        self._table_is_frozen = False

    def dialog_closed(self) -> None:
        asyncio.get_running_loop().call_later(_SECONDS_TO_CLOSE, self._collect)

    def _collect(self) -> None:
        gc.collect()
        if not self._table_is_frozen:
            # What is left lasts as long as the table, so later collections can skip it.
            gc.freeze()
            self._table_is_frozen = True
