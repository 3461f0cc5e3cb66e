"""The contents of the file that `remembered.py` finds. It holds no code and no usable token."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import read_bytes, write_whole
from apocrypha_tui.frontends.seats.admission.address import Address
from apocrypha_tui.frontends.seats.admission.places import Place
from apocrypha_tui.frontends.seats.admission.tokens import Holder
from apocrypha_tui.frontends.seats.hosting.remembered import is_remembered, remembered_path
from apocrypha_tui.storage.folder import Folder

_OWNER_ONLY = 0o600


class StoredToken(BaseModel):
    digest: str
    device: str
    place: tuple[CharacterId, str] | Literal["newcomer", "spectator", "tv"]
    """A character's name is kept with the id, which an undo could pass to another."""

    @classmethod
    def of(cls, digest: str, holder: Holder, table: Table) -> "StoredToken":
        place, device = holder
        if not isinstance(place, Seat):
            return cls(digest=digest, device=device, place=place)
        who = next((who for who in table.characters if who.id == place.character), None)
        return cls(digest=digest, device=device, place=(who.id, who.name) if who else "spectator")

    def place_at(self, table: Table) -> Place | None:
        if self.place == "spectator":
            return Seat(None)
        if isinstance(self.place, str):
            return self.place
        there = any((who.id, who.name) == self.place for who in table.characters)
        return Seat(self.place[0]) if there else None


class LastHosting(BaseModel):
    campaign: str
    """The folder's URL."""
    address: Address
    public_url: str
    tokens: list[StoredToken]

    @classmethod
    def read(cls, folder: Folder) -> "LastHosting | None":
        """A file that cannot be read only means that the players scan again."""
        if not is_remembered(folder):
            return None
        try:
            last = cls.model_validate_json(read_bytes(remembered_path(folder)))
        except (Refusal, ValidationError):
            return None
        return last if last.campaign == folder.path.absolute().as_uri() else None

    def write(self, folder: Folder) -> None:
        write_whole(remembered_path(folder), self.model_dump_json(), _OWNER_ONLY)

    def holders(self, table: Table) -> dict[str, Holder]:
        """By digest, the tokens that still stand for a place at this table."""
        places = ((token, token.place_at(table)) for token in self.tokens)
        return {token.digest: Holder(place, token.device) for token, place in places if place}
