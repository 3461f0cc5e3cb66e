"""Which character a player's file belongs to.

An id alone will not do. Undoing a new character frees their id for someone else, and they get
another if they are made again, or if two computers' play is joined. So a file also says which
entry made its owner, and follows that character through the log.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from apocrypha_tui.core.model import CharacterId, Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Line, Name
from apocrypha_tui.features.party.rules.makings import Making, makings
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.upgrade.files import origin_of_owner


class Owner(Model):
    name: Name
    """When the file was last written."""
    session: int
    made_in: int = 0
    """The entry of that session which made the character. 0 if an earlier session did."""
    origin: Line = ""
    """The newcomer whom that entry approved, or else the name that it gave."""


class _Session(NamedTuple):
    first_new_id: int
    logged: list[Making]
    """As they were saved, even if they were undone or corrected later."""
    standing: list[Making]
    """As the story has them. One that was replaced is here under both of its origins."""


def _session_of(journal: Journal) -> _Session:
    logged = [making for entry in journal.entries for making in makings(entry)]
    standing = [making for entry in journal.standing() for making in makings(entry)]
    places = {(making.n, making.who) for making in standing}
    replaced = [m for m in logged if (m.n, m.who) in places and m not in standing]
    return _Session(journal.opening.next_id, logged, sorted(standing + replaced))


class FileOwners:
    def __init__(self, folder: Folder, journal: Callable[[], Journal]) -> None:
        self._folder, self._journal = folder, journal
        self._earlier: dict[int, _Session] = {}
        self._earlier_than: Journal | None = None

    def owner(self, who: Character) -> Owner:
        """What a new file of this character says."""
        session = self._journal().table.session
        for making in self._session(session).standing:
            if making.who == who.id:
                return Owner(name=who.name, session=session, made_in=making.n, origin=making.origin)
        return Owner(name=who.name, session=session)

    def whose(self, first_id: CharacterId, owner: Owner) -> CharacterId | None:
        """The id that a file's owner has now. `first_id` is the one in the file's name."""
        names = {who.name: who.id for who in self._journal().table.characters}
        if not owner.made_in:
            # Only joining two computers' play can have passed this id to someone else.
            return first_id if names.get(owner.name, first_id) == first_id else None
        with suppress(Refusal):
            origin = owner.origin or origin_of_owner(
                first_id, owner.name, owner.made_in, self._session(owner.session).logged
            )
            return self._made_again(origin, owner)
        # A session that cannot be read leaves only the name to go by.
        return first_id if names.get(owner.name) == first_id else None

    def _made_again(self, origin: str, owner: Owner) -> CharacterId | None:
        """The first character of that origin who stands, from the entry that the file names."""
        table = self._journal().table
        newest = max((who.id for who in table.characters), default=0)
        for number in range(owner.session, table.session + 1):
            session = self._session(number)
            if session.first_new_id > newest:
                break
            for making in session.standing:
                if making.origin == origin and (number, making.n) >= (owner.session, owner.made_in):
                    return making.who
        return None

    def _session(self, number: int) -> _Session:
        journal = self._journal()
        if number == journal.table.session:
            return _session_of(journal)
        if journal is not self._earlier_than:
            self._earlier, self._earlier_than = {}, journal
        if number not in self._earlier:
            self._earlier[number] = _session_of(self._folder.session(number).journal)
        return self._earlier[number]
