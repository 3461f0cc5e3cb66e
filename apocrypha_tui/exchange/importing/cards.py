"""Which cards an import adds, and which it brings up to date. What the GM wrote always stays."""

from collections.abc import Iterator, Sequence
from itertools import count

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, identity, some
from apocrypha_tui.exchange.importing.clashes import Clashes
from apocrypha_tui.exchange.parsed_import import IncomingCard
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.notebook.files.card import CARD_LIMIT, CARD_SIZE_LIMIT, OWN, Card, Place
from apocrypha_tui.features.notebook.files.disk.import_log import CardChange, Imported, ImportLog
from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.features.notebook.files.text.merging import merged, with_the_rest
from apocrypha_tui.markdown.front_matter import split
from apocrypha_tui.markdown.links import SUFFIX
from apocrypha_tui.safe_text import tidy

_NEW = "new in the notebook"
_UPDATED = "updated in the notebook"
_BOTH = "changed here and in the file, so the card now has both versions"
_IN_VAULT = "in the linked vault, which an import leaves alone"
_TOO_LARGE = "too large for a card"


class CardImport:
    def __init__(self, notebook: CardNotebook, clashes: Clashes) -> None:
        self._notebook, self._clashes = notebook, clashes
        self._latest = ImportLog(notebook.folder).latest()
        self._origins: set[str] = set()
        self._met: set[CardId] = set()
        self._ids: dict[str, CardId] = {}
        """Each card of this import, by its path and by its name."""
        self.changes: list[CardChange] = []

    def add(self, cards: Sequence[IncomingCard]) -> Iterator[ReportLine]:
        """Yields what the report says of the cards of one file or folder."""
        names: dict[str, list[str]] = {}
        for incoming in cards:
            names.setdefault(self._add(incoming), []).append(incoming.name)
        for outcome, each in names.items():
            line = f"{outcome}: {some(each)}"
            warns = outcome in (_BOTH, _IN_VAULT, _TOO_LARGE)
            yield ReportLine.warn(line) if warns else ReportLine(line)

    def id_of(self, typed: str) -> CardId | None:
        """The card with that path or name in this import, or else the only such in the notebook."""
        if card := self._ids.get(identity(typed)):
            return card
        found = self._notebook.find(SUFFIX.sub("", typed))
        return found[0].id if len(found) == 1 else None

    def summary(self) -> Iterator[str]:
        """For the receipt. It refuses more cards than a notebook holds."""
        new = sum(change.before is None for change in self.changes)
        if new and new + len(self._notebook.cards()) > CARD_LIMIT:
            raise Refusal(f"A notebook holds at most {CARD_LIMIT:,} cards: import fewer.")
        if new:
            yield counted(new, "card")
        if changed := len(self.changes) - new:
            yield counted(changed, "changed card")

    def _add(self, incoming: IncomingCard) -> str:
        key = identity(incoming.file.rpartition(".")[0])
        origins = (f"{key} ({n})" if n > 1 else key for n in count(1))
        self._origins.add(origin := next(o for o in origins if o not in self._origins))
        last = self._latest.get(origin)
        card = self._counterpart(incoming, last)
        trashed = card is None and last and self._notebook.is_trashed(last.card)
        if trashed and not self._clashes.replace:
            return "left in the trash"
        if card is None:
            card_id = self._notebook.id_for(Place(OWN, incoming.file), self._met)
            before, after, outcome = None, incoming.text, _NEW
        else:
            card_id, before = card.id, self._notebook.draft(card.id).text
            after, outcome = self._updated(before, tidy(incoming.text), last, card)
        self._met.add(card_id)
        if len(after.encode()) > CARD_SIZE_LIMIT:
            return _TOO_LARGE
        for way in (incoming.file, incoming.name):
            self._ids.setdefault(identity(way), card_id)
        if after != before:
            given = Imported(card=card_id, text=tidy(incoming.text))
            change = CardChange(
                origin=origin,
                name=incoming.name,
                file=incoming.file,
                before=before,
                after=after,
                given=given,
                given_before=last,
            )
            self.changes.append(change)
        return outcome

    def _counterpart(self, incoming: IncomingCard, last: Imported | None) -> Card | None:
        """The card that was made from it, or else the one of its name, or else of its old text."""
        if last and (card := self._notebook.get(last.card)) and card.id not in self._met:
            return card
        named = [
            card
            for card in self._notebook.find(incoming.name)
            if identity(card.name) == identity(incoming.name) and card.id not in self._met
        ]
        text = split(tidy(incoming.text)).body.strip("\n")
        in_place = [card for card in named if identity(card.where) == identity(incoming.file)]
        if likely := in_place or [c for c in named if c.text == text or not incoming.has_twin]:
            return likely[0]
        body = split(last.text).body.strip("\n") if last else ""
        renamed = [card for card in self._notebook.cards() if card.text == body] if body else []
        return renamed[0] if len(renamed) == 1 and renamed[0].id not in self._met else None

    def _updated(
        self, mine: str, theirs: str, last: Imported | None, card: Card
    ) -> tuple[str, str]:
        """The card's new text, and what the report says."""
        base = last.text if last else ""
        if theirs in (mine, base):
            return mine, "already in the notebook"
        if self._clashes.keep:
            return mine, "in the notebook, and unchanged"
        if card.in_vault:
            return mine, _IN_VAULT
        if last and (both := merged(base, mine, theirs)) is not None:
            return both, _UPDATED
        if self._clashes.replace:
            text = with_the_rest(theirs, "Before the import", split(mine).body, base)
        else:
            text = with_the_rest(mine, "From the import", split(theirs).body, base)
        return text, {mine: "already in the notebook", theirs: _UPDATED}.get(text, _BOTH)
