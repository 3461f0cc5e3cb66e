"""The files of a new campaign: its opening table, its copy of its game or setting, and cards."""

from collections.abc import Iterable, Iterator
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
    if playable.text is not None:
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
    file, own, below = playable.file, playable.text or "", playable.below
    if not file.heading.cards and (below is None or below.text is None):
        return own
    from apocrypha_tui.storage.settings.text_edits import edited, opening_comments, with_lists

    foes = {ADVERSARIES: [without_ids(foe).plain() for foe in file.adversaries]}
    if below is None or below.text is None:
        texts: Iterable[str | None] = [edited(own, {}, {}, [CARDS])]
    else:
        texts = (text and with_lists(text, foes) for text in _joined(playable, below, games))
    for text in filter(None, texts):
        again = check_file(RulesToml(text), games[playable.system])
        if again.house == file.house and len(again.faults) <= len(file.faults):
            return text
    extends = str(playable.system) if playable.system in games else None
    text = rules_text(file.house, playable.name, extends, file.heading.about)
    return opening_comments(own) + with_lists(text, foes)


def _joined(top: Playable, below: Playable, games: StoredGames) -> Iterator[str | None]:
    """The two as one, without their adversaries. The second way is for where the first fails."""
    from apocrypha_tui.storage.settings.text_edits import edited, opening_comments

    def meaning(each: Playable) -> Json:
        heading = {"name": each.file.heading.name, "about": each.file.heading.about or None}
        return heading | each.file.house

    base, own = campaigns_copy(below, games), top.text or ""
    old, new = meaning(below), meaning(top) | {"name": top.name}
    # Definitions that are the top file's alone follow as they were typed, with their comments.
    added = {k for k, value in new.items() if "." in k and isinstance(value, dict) and k not in old}
    tables = {key.partition(".")[0] for key in added}
    others = [key for key in RulesToml(own).values if key not in tables]
    others += (key for key in old if key.partition(".")[0] in tables)
    first = edited(base, old, {k: v for k, v in new.items() if k not in added}, [ADVERSARIES])
    if first and (second := edited(own, {}, {}, others)) is not None:
        yield f"{first.rstrip()}\n\n{second.strip()}\n"
    whole = edited(base, old, new, [ADVERSARIES])
    yield whole and opening_comments(own) + whole
