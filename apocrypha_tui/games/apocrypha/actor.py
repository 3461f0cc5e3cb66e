"""Whoever acts, and what they see, at a table of Apocrypha."""

from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import (
    Adversary,
    ApocryphaTable,
    Hero,
)

State = ViewState[ApocryphaTable, ApocryphaRules, Hero, Adversary]
ApocryphaActor = Actor[ApocryphaTable, ApocryphaRules, Hero, Adversary]
