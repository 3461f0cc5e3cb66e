"""`show`, `log` and `recap`, which need no lock."""

import re
from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator

from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.model import CharacterId, Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import listing, shorten
from apocrypha_tui.features.history.views.summaries import (
    EntrySummary,
    Query,
    kinds_of,
    scene_heading,
    summaries_of,
)
from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.json_and_text import entry_json, state_json, state_lines
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import print_json, status_after, warn
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork

_NUMBER_WIDTH = 7


def show(options: Namespace, games: Games) -> None:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    table = folder.journal().table
    if options.json:
        print_json(state_json(folder.game, table, folder.rules(table)))
    else:
        print(f"{folder.name} · {folder.game.under(folder.rules(table)).title}")
        print("\n".join(state_lines(folder.game, table, folder.rules(table))))


def _named(typed: str, what: str, known: Collection[str], listed: Iterable[str]) -> str:
    """`Success with Hope` and `success-hope` are both `success_hope`."""
    name = "_".join(word for word in re.findall(r"[^\s_-]+", typed.lower()) if word != "with")
    if name and name not in known:
        raise Refusal(f'There is no {what} "{shorten(typed)}": choose {listing(listed, "or")}.')
    return name


def _character(folder: Folder, typed: str) -> CharacterId:
    """One of today's characters, or else one who has left the campaign since."""
    today = folder.journal().table.characters
    try:
        return find(typed, "character", today).id
    except Refusal:
        ever = {c.id: c for journal in folder.journals([]) for c in journal.opening.characters}
        gone = [c for who, c in ever.items() if all(who != other.id for other in today)]
        return find(typed, "character", today, gone).id


def _query(folder: Folder, options: Namespace) -> Query:
    game, kind = folder.game, ""
    if options.outcome and game.rolls.outcomes_can_change:
        game = game.under(folder.rules(folder.journal().table))
    if options.kind:
        kinds = kinds_of(game)
        exact = (rule.kind for rule in game.rulebook.rules.values())
        kind = _named(options.kind, "kind", {*kinds, *exact}, kinds)
    outcome = _named(options.outcome, "outcome", game.outcomes, game.outcomes)
    who = None if options.character is None else _character(folder, options.character)
    return Query(options.search, who, kind, outcome, undone=not options.hide_undone)


def _log_lines(journal: Journal, hits: Iterable[EntrySummary], *, numbers: bool) -> Iterator[str]:
    yield f"Session {journal.opening.session} · {journal.entries[0].at:%Y-%m-%d}"
    above = None
    for hit in hits:
        if heading := scene_heading(hit, above):
            yield f"  ({heading})"
        line = journal.as_told(journal.entries[hit.n - 1]).line
        number = f"{hit.session}.{hit.n} ".rjust(_NUMBER_WIDTH) if numbers else ""
        yield f"  {number}{hit.at:%H:%M} {_mark(hit)}{line}"
        above = hit


def _mark(hit: EntrySummary) -> str:
    if hit.undone:
        return "[retracted] " if hit.retracted else "[undone] "
    return "[corrected] " if hit.corrected else ""


def _log_json(journal: Journal, hit: EntrySummary) -> Json:
    """A retracted entry is `undone` too, so that a script that skips those follows the story."""
    fields = entry_json(journal.as_told(journal.entries[hit.n - 1]), hit.session, undone=hit.undone)
    return fields | {"retracted": hit.retracted, "corrected": hit.corrected}


def log(options: Namespace, games: Games) -> int:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    query = _query(folder, options)
    skipped: list[str] = []
    everything = options.session is None
    for journal in folder.journals(skipped) if everything else [folder.journal(options.session)]:
        hits = query.hits(summaries_of(journal))
        if options.json:
            for hit in hits:
                print_json(_log_json(journal, hit))
        elif hits:
            print("\n".join(_log_lines(journal, hits, numbers=options.numbers)))
    return status_after(skipped)


def recap(options: Namespace, games: Games) -> None:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    require_no_hiding_fork(folder)
    print(recap_text(folder, folder.journal().table, options.session))
    warn([*map(folder.why_missing, folder.gaps())])
