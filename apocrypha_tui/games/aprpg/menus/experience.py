"""Growth between level-ups, and the questions that end a session."""

from functools import partial

from apocrypha_tui.features.table.menus.checklist import Checklist
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.menus.characters import aspects
from apocrypha_tui.games.aprpg.rules.experience import EndSession
from apocrypha_tui.games.aprpg.rules.state import Adventurer
from apocrypha_tui.ui.dialogs import Choice, Menu


def between_level_ups(gm: AprpgActor, who: Adventurer) -> Menu | None:
    """Only the GM has this."""
    if not gm.is_gm:
        return None
    experience = gm.rules.experience
    return aspects(gm, who.id, f"{who.xp} of {experience.level_at} {experience.name} to a level-up")


def end_session(gm: AprpgActor, label: str, key: str) -> Choice:
    return offer(gm, label, EndSession(), key, run=partial(_questions, gm))


def _questions(gm: AprpgActor) -> Menu:
    experience = gm.rules.experience

    def choices() -> list[Choice]:
        questions = [
            Choice(f"{'■' if n in yeses.ticked else '□'} {question}", partial(yeses.toggle, n))
            for n, question in enumerate(experience.questions, 1)
        ]
        command = EndSession(yeses=tuple(sorted(yeses.ticked)))
        award = f"+{experience.for_yeses[len(yeses.ticked)]} {experience.name} each"
        end = partial(gm.send, command)
        return [
            *questions,
            Choice("End the session", end, "e", award, command=command, closes=True),
        ]

    yeses: Checklist[int] = Checklist("Tick each question answered with yes", choices)
    return yeses.menu()
