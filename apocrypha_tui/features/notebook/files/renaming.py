"""Renaming a card with the links to it, and undoing that."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line, some
from apocrypha_tui.features.notebook.files.card import Card, Place
from apocrypha_tui.features.notebook.files.disk.card_files import require_card_size
from apocrypha_tui.features.notebook.files.disk.folders import markdown_files
from apocrypha_tui.features.notebook.files.disk.rename_log import Rename, RenameLog, Texts
from apocrypha_tui.features.notebook.files.disk.transactions import Move, Write
from apocrypha_tui.features.notebook.files.lookup.link_targets import card_meant, whole_path
from apocrypha_tui.features.notebook.files.text.card_text import Draft
from apocrypha_tui.features.notebook.files.text.file_names import file_stem
from apocrypha_tui.features.notebook.files.text.merging import merged
from apocrypha_tui.features.notebook.files.text.titles import (
    card_name,
    spells,
    title_heading,
    title_in,
)
from apocrypha_tui.features.notebook.files.watching.scanner import former_names
from apocrypha_tui.features.notebook.files.writer import NotebookWriter
from apocrypha_tui.files import read_text
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.markdown.links import SUFFIX, links_in
from apocrypha_tui.markdown.relinking import relinked


def renamed_text(text: str, card: Card, name: str, stem: str, keep_alias: bool) -> str:
    """With `keep_alias`, the old name becomes an alias, for links that are not rewritten."""
    heading = title_heading(card.text)
    as_written = heading[0] if heading and title_in(heading[2]) == card.name else f"# {card.name}"
    text = re.sub(rf"(?m)^{re.escape(as_written)}[ \t]*$", lambda _: f"# {name}", text, count=1)
    try:
        fields = front_matter.read_fields(front_matter.split(text).yaml or "")
        if fields.get("title") == card.name:
            text = front_matter.with_field(text, "title", name)
        # The file's name may be unable to hold the name, or a heading may respell it.
        stated = card_name(stem, [], front_matter.split(text)[1]) != name or name != stem
        if stated or fields.get("name") == card.name:
            text = front_matter.with_field(text, "name", name if stated else "")
    except ValueError as error:
        if name == stem:
            return text
        raise Refusal(
            f"A file cannot be called {name}, and the front matter of {card.where} cannot hold "
            f"the name ({error}): correct it, or choose a plainer name."
        ) from None
    old = front_matter.values(fields, "aliases")
    aliases = [alias for alias in old if identity(alias) != identity(name)]
    if keep_alias and identity(card.place.stem) not in map(identity, (name, *aliases)):
        aliases.append(card.place.stem)
    # The id's record holds the old name as well, so our own links work without the alias.
    with suppress(ValueError):
        return text if aliases == old else front_matter.with_field(text, "aliases", aliases)
    return text


def gives_name(target: str, names: Iterable[str]) -> bool:
    """Whether a link's target is one of `names`, or else is spelt as a file named after one."""
    ways = target, target.rpartition("/")[2]
    return any(identity(name) in map(identity, ways) or spells(name, ways[1]) for name in names)


_CANVAS = re.compile(r"(?i)\.canvas$")


def canvas_targets(vault: Path) -> Iterator[tuple[str, str]]:
    """Each canvas's path, with each target in it. One that cannot be read is passed over."""
    for where, _ in markdown_files(vault, [], suffix=_CANVAS):
        with suppress(Refusal, ValueError, RecursionError, KeyError, TypeError, AttributeError):
            for node in json.loads(read_text(vault / where))["nodes"]:
                if SUFFIX.search(file := node.get("file", "")):
                    yield where, SUFFIX.sub("", file)
                yield from ((where, link.target) for link in links_in(node.get("text", "")))


class _Plan(NamedTuple):
    """What a rename does to the texts of the cards."""

    old: Card
    new: Card
    targets: dict[Card, dict[str, str]]
    """For each card whose links are rewritten, the new target for each old one."""
    left: dict[Card, set[str]]
    """The links that keep the old name, in the vault's files."""

    def applied_to(self, source: Card, text: str) -> str:
        if source.id == self.old.id:
            draft, new = Draft(source, text.encode()), self.new
            renamed = renamed_text(draft.text, source, new.name, new.place.stem, bool(self.left))
            text = draft.encoded(renamed).decode()
        return relinked(text, self.targets.get(source, {}))

    def undone_in(self, source: Card, text: str, then: Texts | None) -> str:
        """For a plan that leads back. Lines that nobody has edited since get their old bytes."""
        if then and text == then.after:
            return then.before
        ours = self.applied_to(source, text)
        if then and (source in self.targets or then.before != then.after):
            return merged(self.applied_to(source, then.after), ours, then.before) or ours
        return ours


class NotebookRenamer(NotebookWriter):
    def linking_from_vault(self, card: CardId) -> Sequence[Card]:
        found = self.get(card)
        links = self._links_by(found, _names_of(found)) if found else {}
        return [source for source in links if source.in_vault and source.id != card]

    def rename(self, card: CardId, name: str, *, everywhere: bool = False) -> list[str]:
        """If other files in the vault keep their links, the card gets its old name as an alias."""
        with self.all_or_nothing():
            self.refresh()
            old, name = self.require(card), self._usable_name(name, own=card)
            if name == old.name:
                return []
            place = self._free_place(_beside(old, file_stem(name) + old.path.suffix), old)
            plan = self._plan(old, old._replace(name=name, place=place), everywhere=everywhere)
            with self._index() as index:
                sources = (old, *plan.targets, *index.linking_to(place.stem))
            before = {source: self._stored_text(source) for source in sources}
            texts = {c: Texts(before=t, after=plan.applied_to(c, t)) for c, t in before.items()}
            rename = Rename(
                name=old.name,
                new_name=name,
                file=old.path.name,
                former_names=old.former_names,
                texts={source.id: each for source, each in texts.items()},
            )
            RenameLog(self._files).add(card, rename)
            return self._carry_out(plan, texts, everywhere=everywhere)

    def take_back_rename(
        self, card: CardId, name: str, new_name: str, *, everywhere: bool
    ) -> list[str]:
        with self.all_or_nothing():
            self.refresh()
            now, done = self.require(card), RenameLog(self._files).pop(card, name, new_name)
            if now.name == name:
                return []
            wanted = _beside(now, done.file if done else file_stem(name) + now.path.suffix)
            place = self._free_place(wanted, now)
            if done and place != wanted:
                raise Refusal(f"There is another {wanted.where} now: move that away first.")
            plan = self._plan(now, now._replace(name=name, place=place), everywhere=everywhere)
            then, texts = done.texts if done else {}, {}
            for source in (now, *plan.targets, *filter(None, map(self.get, then))):
                text = self._stored_text(source)
                undone = plan.undone_in(source, text, then.get(source.id))
                texts[source] = Texts(before=text, after=undone)
            # The name that is taken back is forgotten, unless a link written since still uses it.
            names = done.former_names if done and all(s.id in then for s in plan.left) else None
            return self._carry_out(plan, texts, names, everywhere=everywhere)

    def forget_renames(self) -> None:
        with self._scanning():
            RenameLog(self._files).clear()

    def _stored_text(self, card: Card) -> str:
        """With its line endings and its byte order mark."""
        draft = self.draft(card.id)
        try:
            return draft.stored.decode()
        except UnicodeDecodeError:
            raise Refusal(f"{card.path} is no longer UTF-8 text: save it as UTF-8.") from None

    def _links_by(self, card: Card, names: Sequence[str]) -> dict[Card, set[str]]:
        """The targets that lead to `card` by one of `names`, in each card that has any."""

        def leads_here(target: str, source: Card) -> bool:
            found = gives_name(target, names) and self.resolve(source.id, target)
            return bool(found and found.id == card.id)

        sources = (*self.backlinks(card.id), card)
        links = {each: {t for t in each.targets if leads_here(t, each)} for each in sources}
        return {source: targets for source, targets in links.items() if targets}

    def _plan(self, old: Card, new: Card, *, everywhere: bool) -> _Plan:
        """A link gets a whole path where the name alone would now lead to another card."""
        plan, names = _Plan(old, new, {}, {}), _names_of(old, but=new.name)
        with self._index() as index:
            rivals = [card for card in index.files_called(new.place.stem) if card.id != old.id]

        def may_change(source: Card) -> bool:
            return everywhere or not source.in_vault or source.id == old.id

        def point(source: Card, target: str, wanted: str, card: Card) -> None:
            if card_meant((*rivals, new), wanted, source) != card:
                wanted = whole_path(card, source)
            if wanted != target:
                plan.targets.setdefault(source, {})[target] = wanted

        for source, targets in self._links_by(old, names).items():
            if not may_change(source):
                plan.left[source] = targets
                continue
            for target in targets:
                # A card's name may have a slash of its own.
                folder = "" if target in names else "".join(target.rpartition("/")[:2])
                point(source, target, folder + new.place.stem, new)
        for rival in rivals:
            for source, targets in self._links_by(rival, [rival.place.stem]).items():
                for target in targets if may_change(source) else ():
                    point(source, target, target, rival)
        return plan

    def _carry_out(
        self,
        plan: _Plan,
        texts: dict[Card, Texts],
        names: tuple[str, ...] | None = None,
        *,
        everywhere: bool,
    ) -> list[str]:
        """`names` are the card's former names from now on. Returns the warnings for the GM."""
        old, new = plan.old, plan.new
        canvases = self._canvases_linking_to(old)
        left_out = self._left_out_linking_to(old)
        writes = [
            Write(
                place=new.place if source.id == old.id else source.place,
                before=text.before.encode(),
                after=require_card_size(text.after.encode()),
            )
            for source, text in texts.items()
            if text.before != text.after
        ]
        # The record comes first, so that a reader meanwhile still finds the card by its marks.
        record = self._scanner.record_of(old)._replace(place=new.place)
        self._record(old.id, record)
        self._files.change(Move(place=old.place, to=new.place))
        self._scanner.forget(old.place)
        names = former_names(record, new.name) if names is None else names
        self._record(old.id, record._replace(name=new.name, former_names=names))
        self._files.change(*writes)
        roots = self._folders.roots()
        for place in {new.place, *(write.place for write in writes)}:
            self._read_back(place, roots[place.root])
        warnings = [*self._warnings(plan, canvases, everywhere=everywhere)]
        if left_out and old.place.stem != new.place.stem:
            warnings.append(f"links are not rewritten in notes that are left out: {some(left_out)}")
        return [*map(one_line, warnings)]

    def _canvases_linking_to(self, card: Card) -> list[str]:
        if not (card.in_vault and (vault := self.vault)):
            return []
        return [
            where
            for where, target in canvas_targets(vault)
            if gives_name(target, [card.place.stem])
            and self._leads_to(card, target, card._replace(place=Place(card.place.root, where)))
        ]

    def _left_out_linking_to(self, card: Card) -> list[str]:
        found = []
        for where in self._scanner.left_out if card.in_vault else ():
            with suppress(Refusal):
                source, text = (
                    card._replace(place=Place(card.place.root, where)),
                    read_text(card.folder / where),
                )
                targets = (
                    link.target
                    for link in links_in(text)
                    if gives_name(link.target, [card.place.stem])
                )
                if any(self._leads_to(card, target, source) for target in targets):
                    found.append(where)
        return found

    def _leads_to(self, card: Card, target: str, source: Card) -> bool:
        with self._index() as index:
            return (found := index.resolve(target, source)) is not None and found.id == card.id

    def _warnings(self, plan: _Plan, canvases: list[str], *, everywhere: bool) -> Iterator[str]:
        if canvases:
            yield f"links in canvases are not rewritten: see {some(sorted({*canvases}))}"
        if everywhere and (unread := self._scanner.unreadable):
            yield f"links are not rewritten in what cannot be read: {some(unread)}"
        if astray := [
            source.where
            for source, targets in plan.left.items()
            if plan.old.place.stem != plan.new.place.stem
            and not all(self._leads_to(plan.new, target, source) for target in targets)
        ]:
            yield f"a link to {plan.old.name} no longer leads to this card in {some(astray)}"


def _beside(card: Card, file: str) -> Place:
    return Place(card.place.root, "/".join((*card.place.folders, file)))


def _names_of(card: Card, but: str = "") -> tuple[str, ...]:
    """What links may call it, apart from its aliases and the former name that it is taking back."""
    return card.name, card.place.stem, *(old for old in card.former_names if old != but)
