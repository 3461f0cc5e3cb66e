"""Writing cards as another program would, and looking at the result."""

from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.features.notebook.state import CardRef


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def in_vault(notebook, files):
    write(notebook.vault, files)
    notebook.refresh()


def add(notebook, name, known="", text="", kind="person"):
    card = CardRef(id=notebook.new_id(name), name=name, kind=kind)
    notebook.add(card, known, text)
    return card


def one(notebook, name):
    (card,) = notebook.find(name)
    return card


def names(cards):
    return [card.name for card in cards]


def reopened(notebook):
    return CardNotebook(notebook.folder.parent)


def on_disk(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def messages(notebook, kind):
    return [problem.message for problem in notebook.problems() if problem.kind == kind]
