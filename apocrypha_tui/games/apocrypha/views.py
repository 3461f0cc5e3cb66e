"""What there is to see at a table of Apocrypha."""

from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.games.apocrypha.action_names import Own
from apocrypha_tui.games.apocrypha.actor import State
from apocrypha_tui.games.apocrypha.roll_views import ApocryphaRollViews
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero
from apocrypha_tui.ui.phrases import Hint, Phrase, joined, phrase


class ApocryphaViews(GameViews[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    digest_legend = "! stressed"
    rolls = ApocryphaRollViews()

    def nudge(self, state: State) -> tuple[Phrase, Phrase] | None:
        fear, prices = state.table.fear, state.rules.fear
        if fear <= prices.nudge_above or not state.is_gm:
            return None
        buys = {"interrupt": prices.interrupt, "deep": prices.deep, "light": prices.light}
        offers = (phrase(f"{what} {price}", "dim") for what, price in buys.items() if price <= fear)
        return joined(offers), (Hint(Own.FEAR, "spend it!"),)
