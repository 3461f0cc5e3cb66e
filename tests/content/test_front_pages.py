import re

from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.games.apocrypha.rules import hope_and_fear
from tests.content.test_manual import PAGES, blocks
from tests.tools.manual import DOCS
from tests.tools.screenshots import SHOTS, draw

ROOT = DOCS.parent


def test_the_readme_leads_to_every_page_and_picture():
    linked = set(re.findall(r"\]\((.*?)\)", (ROOT / "README.md").read_text("utf-8")))
    assert all((ROOT / name).exists() for name in linked)
    assert linked >= {f"docs/{page.name}" for page in PAGES}
    assert linked >= {f"screenshots/{name}.svg" for name in SHOTS}


def test_a_screenshot_is_of_the_real_app_and_fetches_nothing(library):
    svg = draw("fear-menu", library)
    assert "Tollkeeper" in svg
    assert "url(http" not in svg.replace('"', "")


def test_the_architectures_example_is_a_whole_rule(apocrypha, monkeypatch):
    book = Rulebook()
    exec(blocks("architecture.md", "python")[0], {**vars(hope_and_fear), "book": book})
    (rule,), rulebook = book.rules.values(), apocrypha.bus.game.rulebook
    monkeypatch.setitem(rulebook.rules, rule.verb, rule)
    monkeypatch.setitem(rulebook.by_type, rule.command_type, rule)
    assert apocrypha.do("inspire Mira") == "Mira Voss is inspired · Hope 1→2"
    apocrypha.reopen()
    apocrypha.do("undo")
    assert apocrypha.pc("Mira")["hope"] == 1


def test_every_path_that_the_architecture_names_exists():
    text = (DOCS / "architecture.md").read_text("utf-8")
    named = set(re.findall(r"`([\w/]+(?:/|\.py))`", text)) - {"build/"}
    files = [path for top in ("apocrypha_tui", "tests") for path in (ROOT / top).rglob("*.py")]
    paths = "\n".join(path.as_posix() for path in files)
    assert len(named) > 40
    assert [name for name in named if f"/{name}" not in paths and not (ROOT / name).exists()] == []
