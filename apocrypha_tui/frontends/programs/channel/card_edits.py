"""A program's change to the text of a card. Nothing is lost by it, since the log quotes it."""

from contextlib import suppress

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.notes import SecretNote
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.frontends.programs.channel.messages import EditCard
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.markdown.secrets import end_of_known, known_part
from apocrypha_tui.storage.campaign import Campaign


def edit_card(campaign: Campaign, edit: EditCard, program: Program) -> Entry:
    notebook = campaign.notebook
    draft = notebook.draft(edit.card)
    body = front_matter.split(draft.text).body
    text = draft.text.removesuffix(body) + edited(body, edit, draft.card.name)
    note = SecretNote(text=require_short(_account(draft.card.name, edit)), card_edit=True)
    saved = notebook.save(draft, text)
    if saved.conflict:
        raise Refusal(saved.message)
    try:
        return campaign.bus.send_for(program, note)
    except Refusal:
        with suppress(Refusal):
            notebook.save(saved.draft, draft.text)
        raise


def _account(name: str, edit: EditCard) -> str:
    parts = [f"Edited the card {name}."]
    if edit.replacing:
        parts.append(f'"{edit.replacing}" is now "{edit.text}"')
    elif edit.text:
        parts.append(f'Added: "{edit.text}"')
    if edit.known:
        parts.append(f'Added to Known: "{edit.known}"')
    return " ".join(parts)


def edited(body: str, edit: EditCard, name: str) -> str:
    if not (edit.text or edit.known or edit.replacing):
        raise Refusal('Nothing would change: give "text" or "known".')
    if edit.replacing:
        if (times := body.count(edit.replacing)) != 1:
            raise Refusal(
                f"That passage is in the card {times} times: read the card, and give one that is "
                "there once, letter for letter."
            )
        body = body.replace(edit.replacing, edit.text)
    elif edit.text:
        body = _with_secret(body, edit.text, name)
    return _with_known(body, edit.known, name) if edit.known else body


def _with_secret(body: str, text: str, name: str) -> str:
    """If the card ends in its Known part, a heading comes first, or players would read this."""
    for heading in ("", "## GM\n\n"):
        longer = f"{body.rstrip()}\n\n{heading}{text}\n"
        if known_part(longer, name) == known_part(body, name):
            return longer
    raise Refusal('That text would reach the players: give what they may know as "known".')


def _with_known(body: str, known: str, name: str) -> str:
    if end := end_of_known(body):
        lines = body.split("\n")
        before, after = "\n".join(lines[:end]).rstrip(), "\n".join(lines[end:])
        longer = f"{before}\n\n{known}\n\n{after}".rstrip() + "\n"
    else:
        longer = f"{body.rstrip()}\n\n## Known\n\n{known}\n"
    was, now = known_part(body, name), known_part(longer, name)
    if now == was or not now.startswith(was):
        raise Refusal('That cannot be added to the Known part as it is: use "replacing".')
    return longer
