"""The keys that put stress on the selected keyword and clear it, and resting."""

from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.table.menus.offers import ask_text, offer
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.rules.pack import Depth
from apocrypha_tui.games.apocrypha.rules.state import Keyword
from apocrypha_tui.games.apocrypha.rules.stress import Montage, Resolve, Rest, Soothe, StressKeyword
from apocrypha_tui.games.apocrypha.views import selected_keyword
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Menu, Question, Step
from apocrypha_tui.ui.phrases import Hint, NotYet


def _keyword(gm: ApocryphaActor) -> Keyword:
    if keyword := selected_keyword(gm.state, gm.who):
        return keyword
    raise NotYet("Stress sits on a keyword", Hint(Common.NEXT_ROW, "selects one"))


def stress_command(gm: ApocryphaActor, depth: Depth, *, free: bool = False) -> StressKeyword:
    return StressKeyword(who=gm.who.id, keyword=_keyword(gm).id, depth=depth, free=free)


def stress(gm: ApocryphaActor) -> Step:
    return gm.send(stress_command(gm, "light"))


def free_stress(gm: ApocryphaActor) -> Step:
    return gm.send(stress_command(gm, "light", free=True))


def deep_stress(gm: ApocryphaActor, *, free: bool = False) -> Question:
    question = f"Source of deep stress on {shorten(_keyword(gm).name, 20)}:"
    return ask_text(gm, question, stress_command(gm, "deep", free=free))


def free_deep_stress(gm: ApocryphaActor) -> Question:
    return deep_stress(gm, free=True)


def clear(gm: ApocryphaActor) -> Step:
    return gm.send(Soothe(who=gm.who.id, keyword=_keyword(gm).id))


def resolve(gm: ApocryphaActor) -> Question:
    return ask_text(gm, "How was it resolved?", Resolve(who=gm.who.id, keyword=_keyword(gm).id))


def rest(gm: ApocryphaActor) -> Menu:
    choices = [
        offer(gm, "The party rests", Rest(), "r"),
        offer(gm, f"Only {gm.who.name} rests", Rest(who=(gm.who.id,)), "o"),
        offer(gm, "A montage", Montage(), "m", ask="How does the time pass? (optional)"),
    ]
    return Menu("Rest", choices)
