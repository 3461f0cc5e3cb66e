"""The table commands and the rules in force, to look up."""

import re
from collections.abc import Iterator

from apocrypha_tui.application.menus.reference import holds, reference_pages
from apocrypha_tui.core.grammar.words import quote
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rule
from apocrypha_tui.core.text import identity, one_line, shorten, some
from apocrypha_tui.features.adversaries.rules.describing import foe_lines
from apocrypha_tui.features.moves.views.words import move_articles
from apocrypha_tui.features.requests.rules.assistant_rights import may_send
from apocrypha_tui.frontends.programs.mcp.replies import bounded, paged, short_lines
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable
from apocrypha_tui.storage import game_files

RULES_LIMIT = 24_000
"""Characters. The game's own pages fit, with room for some of the campaign's."""
_FACES = re.compile(r"\[(dice |FACE)")
_ASKED = {
    "asks": "they are asked first",
    "asks_giver": "they are asked first if they would pay or lose anything",
}
_GRAMMAR = (
    'Capitals stand for what you fill in, [this] may be left out, and a|b is a choice. Put "double '
    "quotes\" round a name of several words. Free text comes last, after ' -- '."
)


def rules_text(table: AssistantTable) -> str:
    pages = [*reference_pages(table.plugin, table.bus.rules, table.bus.table), *_moves(table)]
    lines = [f"# The rules of {table.game.title}", *_page_lines(pages)]
    return bounded(lines, 'The tool "help" gives any page by its title.', RULES_LIMIT)


def look_up(table: AssistantTable, topic: str, page: int) -> str:
    pages = [
        *reference_pages(table.plugin, table.bus.rules, table.bus.table),
        *_moves(table),
        *_bestiary(table),
        *_pictures(table),
    ]
    rules, wanted = [*table.game.rulebook.rules.values()], identity(topic)
    if not wanted:
        return paged(_contents(table, rules, pages), page)
    words = tuple(wanted.split())
    commands = [rule for rule in rules if rule.verb[: len(words)] == words]
    commands = commands or [rule for rule in rules if identity(rule.topic) == wanted]
    found = [each for each in pages if holds(topic, each.title)]
    if not (commands or found):
        commands = [rule for rule in rules if holds(topic, rule.usage, rule.summary)]
        found = [each for each in pages if holds(topic, each.text)]
    if not (commands or found):
        raise Refusal(f'Nothing is about "{shorten(topic)}": "help" with no topic lists them all.')
    lines = [_GRAMMAR, *_command_lines(table, commands)] if commands else []
    return paged([*lines, *_page_lines(found)], page)


def _moves(table: AssistantTable) -> Iterator[game_files.Article]:
    for move in move_articles(table.game, table.bus.rules, table.bus.table):
        yield game_files.Article(f"Move: {move.name}", "\n".join(move.lines))


def _bestiary(table: AssistantTable) -> Iterator[game_files.Article]:
    bus = table.bus
    if foes := bus.services.bestiary.entries():
        lines = (f"- {foe_lines(f, bus.rules)[0]}. {one_line(f.description)}" for f in foes)
        text = "\n".join(['"foe summon" brings in any of these.', *short_lines(lines, 200)])
        yield game_files.Article("Bestiary", text)


def _pictures(table: AssistantTable) -> Iterator[game_files.Article]:
    if names := table.bus.services.pictures.names():
        lines = ['"picture show" takes any of these.', *(f"- {quote(name)}" for name in names)]
        yield game_files.Article("Pictures", "\n".join(lines))


def _contents(
    table: AssistantTable, rules: list[Rule], pages: list[game_files.Article]
) -> Iterator[str]:
    program, topics = table.program(), dict[str, list[str]]()
    for rule in rules:
        if may_send(program, rule.assistant):
            topics.setdefault(rule.topic, []).append(" ".join(rule.verb))
    yield "Table commands, by topic:"
    yield from (f"  {topic}: {', '.join(verbs)}" for topic, verbs in topics.items())
    yield "Pages of the rules:"
    titles = [page.title for page in pages]
    yield from (f"  {some(titles[start : start + 20])}" for start in range(0, len(titles), 20))


def _command_lines(table: AssistantTable, rules: list[Rule]) -> Iterator[str]:
    program = table.program()
    for rule in rules:
        right = rule.assistant
        yield rule.usage
        yield f"  {rule.summary}" if may_send(program, right) else f"  Refused: {right.instead}."
        if program.standing == "assistant" and _FACES.search(rule.usage):
            yield "  Give no faces: the table throws the dice."
        if program.standing == "assistant" and right.if_seated != "same":
            how = _ASKED.get(right.if_seated, right.instead)
            yield f"  If the character's player has a seat: {how}."


def _page_lines(pages: list[game_files.Article]) -> Iterator[str]:
    for page in pages:
        yield f"\n## {page.title}"
        yield from page.text.splitlines()
