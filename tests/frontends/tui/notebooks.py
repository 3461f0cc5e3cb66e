"""Helpers for the tests of the notebook's screens."""


def notebook_of(gm):
    return gm.controller.campaign.notebook


def card(gm, name):
    [found] = notebook_of(gm).find(name)
    return found


def state(gm, name):
    return gm.controller.table.card_state(card(gm, name))


def text_of(gm, name):
    return card(gm, name).path.read_text("utf-8")


def write_card(gm, name, text):
    """As another program would. The notebook has read it by the time that this returns."""
    notebook = notebook_of(gm)
    path = notebook.folder / f"{name}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    notebook.refresh()
    return path


def log_read(gm):
    gm.wait_until(lambda: not gm.app.screen.reading)
    return gm.settle()
