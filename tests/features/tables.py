"""A campaign with a notebook, in any of the three games, and a clock that tests can move."""

from datetime import timedelta

from apocrypha_tui.application.briefing import briefing_text
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.story.views.briefing import briefing
from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.storage.campaign import Campaign
from tests.support import EVENING, Game

_SHEETS = {
    "apocrypha": '"Smuggler +2" "Keeper +1" "Debtor +1"',
    "aprpg": "strong 2 swift 1 smooth -2 sharp 0 strange -1 trait Brave trait Loyal flaw Rash",
    "lanterns": "nerve 3",
}
PARTIES = {
    system: [f"pc add {who} {sheet}" for who in ("Mira", "Ode")]
    for system, sheet in _SHEETS.items()
}
_ROLLS = {
    "apocrypha": "Smuggler dice 9 4",
    "aprpg": "strong dice 5 5",
    "lanterns": "nerve dice 6 6 5",
}
_NUMBERS = {"apocrypha": 'minor vs 12 threshold 2 "Bite +1" "Hide +1"', "aprpg": "takes 3 deals 2"}


class StoryGame(Game):
    now = EVENING

    def reopen(self):
        if self.campaign:
            self.campaign.close()
        self.campaign = Campaign(self.folder, self.library, seed=1, now=lambda: self.now)

    def a_week_later(self):
        self.now += timedelta(days=7)
        self.reopen()

    @property
    def foe_numbers(self):
        """What `foe add` takes after a name."""
        return _NUMBERS[self.folder.system]

    def roll(self, who):
        return self.do(f"roll {who} {_ROLLS[self.folder.system]}")

    def write(self, name, text, kind="note"):
        """A card that the GM has written in another program."""
        path = self.folder.path / "notebook" / f"{name}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\ntype: {kind}\n---\n{text}", encoding="utf-8")
        self.campaign.notebook.refresh()
        return path

    @property
    def cards(self):
        return sorted(card.name for card in self.campaign.notebook.cards())

    def card(self, name):
        """What has happened to it in play."""
        (card,) = self.campaign.notebook.find(name)
        return self.table.card_state(card)

    @property
    def revealed(self):
        return {card.name: card for card in revealed_cards(self.table).values()}

    @property
    def players_log(self):
        return "\n".join(entry.line for entry in public_log(self.bus.journal))

    @property
    def recap(self):
        return recap_text(self.folder, self.table)

    @property
    def brief(self):
        return briefing_text(self.folder)

    @property
    def sections(self):
        """The briefing's points, by title and then by name."""
        told = briefing(self.folder, self.bus.journal, self.campaign.notebook, self.now)
        return {section.title: dict(section.points) for section in told.sections}

    def foes(self, status):
        return [foe.name for foe in self.table.foes if foe.status == status]

    def offered(self, line):
        return {word.text for word in self.bus.expected_after(split_line(line))}

    @property
    def last(self):
        return len(self.bus.journal.entries)
