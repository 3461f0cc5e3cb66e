"""The files of a new campaign: its opening table, its copy of its game or setting, and cards."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import cast

from apocrypha_tui.core.decider import Decider
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.rules import overlay
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.house_rules import take_up
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.storage.game_files import StoredGame, StoredGames, load_pack
from apocrypha_tui.storage.part_ids import without_ids
from apocrypha_tui.storage.sessions.file_format import opening_text
from apocrypha_tui.storage.settings.house_rules import FILE, rules_text
from apocrypha_tui.storage.settings.rules_file import (
    ADVERSARIES,
    CARDS,
    RulesToml,
    SettingCard,
    check_file,
)
from apocrypha_tui.storage.settings.shelf import Playable


def first_files(playable: Playable, games: StoredGames) -> dict[str, bytes]:
    files = {
        "session-001.toml": opening_text(opening_table(games[playable.system], playable.file.house))
    }
    if playable.texts:
        files[FILE] = campaigns_copy(playable, games)
        files |= card_files(playable.file.heading.cards, "notebook/")
    return {name: text.encode() for name, text in files.items()}


def opening_table(stored: StoredGame, house: Json) -> Table:
    """A new table with these rules in force, so that no undo can take them away."""
    pack, game = load_pack(stored.files), stored.game
    # The table is made as if the rules were taken up, so a game from a file starts with no group.
    fields = game.rules_type.model_fields.items()
    is_whole = any(field.is_required() and name not in pack for name, field in fields)
    first = {k: v for k, v in house.items() if is_whole and not k.startswith("groups.")}
    rules = game.rules_type.model_validate(overlay(pack, first))
    table = replace(game.under(rules).new_table(rules), house=first)
    if first == house:
        return table
    no_services = cast("BaseServices", None)
    context = cast("RuleContext", Decider(game, pack, Journal(table), no_services).context(int))
    take_up(context, house)
    return context.table


def card_files(cards: Iterable[SettingCard], folder: str = "") -> Iterator[tuple[str, str]]:
    """Each card's path and text. Its name is never a path."""
    from apocrypha_tui.features.notebook.files.text.card_text import card_head
    from apocrypha_tui.features.notebook.files.text.file_names import file_stem
    from apocrypha_tui.markdown.front_matter import split
    from apocrypha_tui.safe_text import tidy

    taken: set[str] = set()
    for card in cards:
        stems = (file_stem(card.name) + (f" ({n})" if n > 1 else "") for n in count(1))
        taken.add(identity(stem := next(stem for stem in stems if identity(stem) not in taken)))
        text = tidy(card.text).strip("\n") + "\n"
        if split(text).body == text and (card.kind or stem != card.name):
            text = card_head(card.name, card.kind or "note", stem) + text
        yield f"{folder}{stem}.md", text


def campaigns_copy(playable: Playable, games: StoredGames) -> str:
    """One file that says all that the file and those beneath it do, but for the cards."""
    file, (first, *others) = playable.file, playable.texts
    if not others and not file.heading.cards:
        return first
    from apocrypha_tui.storage.settings import text_edits as edits

    extends = str(playable.system) if playable.system in games else None
    foes = [without_ids(foe).plain() for foe in file.adversaries]
    pages = cast("list[Mapping[str, object]]", file.house.get("reference", []))
    lists: Mapping[str, Iterable[Mapping[str, object]]] = (
        {ADVERSARIES: foes, "reference": pages} if others else {}
    )

    def edit(below: edits.Document) -> None:
        for text in others:
            edits.take_out(above := edits.document(text), "extends", CARDS, *lists)
            edits.lay_over(below, above)
        edits.take_out(below, CARDS, *lists)

    def is_right(text: str) -> bool:
        again = check_file(RulesToml(edits.with_lists(text, **lists)), games[playable.system])
        return not again.faults and again.house == file.house

    if (text := edits.edited(first, edit, is_right)) is None:
        text = rules_text(file.house, playable.name, extends, file.heading.about)
        return edits.opening_comments(first) + edits.with_lists(text, **{ADVERSARIES: foes})
    return "".join(map(edits.opening_comments, reversed(others))) + edits.with_lists(text, **lists)
