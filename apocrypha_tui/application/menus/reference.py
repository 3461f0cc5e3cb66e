"""Reading that can be searched: the rules in force, and an imported adventure's notes."""

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.history.views.summaries import Query, plain
from apocrypha_tui.features.moves.views.pages import move_blocks
from apocrypha_tui.features.moves.views.words import move_articles
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.game_choices import GameParts
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.storage import game_files
from apocrypha_tui.ui.dialogs import Block, Heading, MarkdownText, Page, Paragraph
from apocrypha_tui.ui.phrases import phrase

NOTHING_MATCHES = Paragraph(phrase("Nothing matches. Backspace widens the search.", "dim"))


def holds(query: str, *texts: str) -> bool:
    """Whether the texts, between them, have every word and quoted phrase of a search."""
    whole = plain(" ".join(texts))
    return all(term in whole for term in Query(query).terms)


def reference_pages(plugin: GameParts, rules: Rules, table: Table) -> list[game_files.Article]:
    """A page that is written takes the place of one that is made, if it has its title."""
    written = game_files.reference(plugin.files, rules)
    titles = {identity(page.title) for page in written}
    made = plugin.views.pages(rules, plugin.game.tracks(rules, table).public)
    pages = [*written, *(game_files.Article(*p) for p in made if identity(p[0]) not in titles)]
    # What the game is about comes first.
    title = plugin.game.under(rules).title
    return sorted(pages, key=lambda page: page.title != title)


def rules_reference(actor: Controller) -> Page:
    articles = reference_pages(actor.plugin, actor.rules, actor.table)
    moves = [*move_articles(actor.state.game, actor.rules, actor.table)]

    def content(query: str) -> list[Block]:
        found = [article for article in articles if holds(query, *article)]
        found.sort(key=lambda article: not holds(query, article.title))
        blocks: list[Block] = []
        for article in found:
            blocks += Heading(article.title), MarkdownText(article.text)
        if fitting := [move for move in moves if holds(query, "moves", move.name, *move.lines)]:
            listed = [Heading("Moves"), *(block for m in fitting for block in move_blocks(m))]
            named = query and any(holds(query, "moves", move.name) for move in fitting)
            blocks = [*listed, *blocks] if named else [*blocks, *listed]
        return blocks or [NOTHING_MATCHES]

    return Page(f"The rules of {actor.state.game.title}", content, searchable=True)


def adventure_notes(gm: Actor) -> Page:
    lore = gm.table.lore
    if lore is None:
        raise Refusal("There are no adventure notes: they come with an imported adventure.")
    parts = {"Premise": lore.premise, "World": lore.world, "History": lore.history}

    def content(query: str) -> list[Block]:
        blocks: list[Block] = []
        for title, passages in parts.items():
            if found := [MarkdownText(text) for text in passages if holds(query, text)]:
                blocks += Heading(title), *found
        return blocks or [NOTHING_MATCHES]

    return Page("Adventure notes", content, searchable=True)
