"""What there is to see at the table of a game from a file, besides what every game shows."""

from collections.abc import Iterable, Sequence

from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Option
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.games.from_file.actor import FileState
from apocrypha_tui.games.from_file.rules.fields import fields_for
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.state import Adversary, FileTable, Hero
from apocrypha_tui.ui.phrases import Phrase, Span
from apocrypha_tui.ui.views import Column


class FileViews(GameViews[FileTable, GameFile, Hero, Adversary]):
    columns = (Column("value"),)

    def about(self, state: FileState, option: Option) -> str:
        return one_line(state.rules.stats.about.get(option.id, ""))

    def details(self, state: FileState, who: Hero) -> Sequence[Phrase]:
        fields = fields_for(state.rules, "everyone")
        filled = ((field.name, one_line(field.in_words(who.fields))) for field in fields)
        return [(Span(f"{name}: ", "dim"), Span(words)) for name, words in filled if words]

    def pages(self, rules: GameFile, tracks: Tracks) -> Iterable[tuple[str, str]]:
        from apocrypha_tui.games.from_file.reference import pages

        return pages(rules, tracks)

    def verdict(self, roll: Roll) -> str:
        """The score has the difficulty taken from it already."""
        return "" if roll.difficulty is None else f"({roll.modifier:+d} vs {roll.difficulty})"
