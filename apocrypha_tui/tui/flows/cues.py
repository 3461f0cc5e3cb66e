"""Doing what the table is waiting for."""

from functools import partial

from apocrypha_tui.engine.command import quoted
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.tui.dialogs.menu import Menu
from apocrypha_tui.tui.flows import foes, story
from apocrypha_tui.tui.flows.offers import offer
from apocrypha_tui.tui.table.gm import GmTable


def _answer_request(table: GmTable) -> None:
    request = table.table.requests[0]
    name = quoted(request.name)

    def answer(verb: str) -> None:
        if request not in table.table.requests:
            raise Refusal(f"{request.name} has just changed the request. Look, then answer.")
        table.order(verb, name)

    items = [
        offer(table, label, (verb, name), key)._replace(run=partial(answer, verb))
        for label, verb, key in (("Approve", "approve", "y"), ("Turn it down", "deny", "n"))
    ]
    table.desk.open(Menu(f"{request.name} asks to {request.asks}", items))


def follow_cue(table: GmTable) -> None:
    cue = table.cue()
    if cue is None:
        raise Refusal(f"Nothing is waiting. {table.keys.key('roll')} makes the next roll.")
    match cue.action:
        case "resume":
            table.order("resume")
        case "answer_request":
            _answer_request(table)
        case "start_session":
            story.start_session(table)
        case "name_defeat":
            foes.defeat(table, table.just_defeated())
        case action:
            table.do(action)
