import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.core.decider import always_one
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.rules import flatten
from apocrypha_tui.frontends.tui.settings import load_config
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.wiring import GAMES
from tests.exchange.files import tried
from tests.tools.manual import DEFAULT, DOCS, FILE_GAME, PART, current, example, rules_of

PAGES = sorted(DOCS.glob("*.md"))
RULES = [(s, rule) for s in GAMES for rule in rules_of(s)]
RULES += [(FILE_GAME, r) for r in rules_of(FILE_GAME) if r not in rules_of(DEFAULT)]


def blocks(page, kind):
    """The fenced blocks of a page that are marked as `kind`."""
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", (DOCS / page).read_text("utf-8"))


@pytest.fixture
def demos(tmp_path, monkeypatch):
    """Both demos among a reader's own campaigns."""
    monkeypatch.chdir(tmp_path)
    library = CampaignLibrary(GAMES)
    return {system: library.install_example(system) for system in GAMES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_generated_parts_are_current(page):
    assert page.read_text("utf-8") == current(page), "run: make docs"


@pytest.mark.parametrize(
    ("system", "rule"),
    [(system, rule) for system, rule in RULES if rule.example],
    ids=lambda it: getattr(it, "kind", it),
)
def test_a_table_commands_example_works_in_the_demo(library, system, rule):
    demo = library.install_example(system)
    if "move}" in rule.example and system in GAMES:
        add_example_moves(demo, system)
    with Campaign(demo, library, seed=1) as campaign:
        lines = example(rule, system, len(campaign.bus.journal.entries))
        *_, entry = map(campaign.send, lines)
        assert entry.kind == rule.kind
        if not entry.has(Trait.OUTSIDE_STORY):
            assert_its_form_gives_it_back(campaign.bus, entry)


def add_example_moves(demo, system):
    """The examples of `move` and its kin are for a campaign whose setting has these."""
    stat = {"apocrypha": "Smuggler", "aprpg": "Sharp"}[system]
    results = (
        f'on.{key}.choose = [{{ text = "It leaks." }}]' for key in GAMES[system].game.outcomes
    )
    lines = (
        *("[moves.jury_rig]", 'name = "Jury-rig"', f'stat = "{stat}"', *results),
        *("[moves.overclock]", "[playbooks.mechanic]", 'moves = ["overclock"]'),
    )
    with (demo.path / "house-rules.toml").open("a", encoding="utf-8") as rules:
        print("", *lines, sep="\n", file=rules)


def assert_its_form_gives_it_back(bus, entry):
    command, then = bus.command_of(entry), bus.before_entry(entry.n)
    made = CommandFields(lambda: then.context(always_one), type(command), start=dict(command))
    assert FormState(Form("", made.fields, made.build)).submit() == command


def test_only_commands_that_wait_on_a_player_or_a_file_have_no_example():
    assert {r.kind for _, r in RULES if not r.example} == {"approve", "deny", "rules_reload"}


@pytest.mark.parametrize("page", ["commands.md", "log.md", "markdown.md", "saves.md"])
def test_the_command_line_prints_what_the_manual_shows(page, demos, capsys):
    steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")))
    assert steps
    for typed, shown in steps:
        program, *args = shlex.split(typed)
        if program == "cat":
            Path(*args).write_text(shown, "utf-8")
            continue
        status, printed = main(args), capsys.readouterr().out
        assert status == 0
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_python_example_runs(demos):
    failed, tried = doctest.testfile(str(DOCS / "commands.md"), False, encoding="utf-8")
    assert tried and not failed


def test_the_example_session_file_opens(library):
    folder = library.create("Salt")
    folder.session_path(1).write_text(*blocks("saves.md", "toml session-001.toml"), "utf-8")
    with Campaign(folder, library) as campaign:
        campaign.send("undo")
        assert campaign.send("complicate -- The rope frays.").changes == (
            campaign.bus.journal.entries[0].changes
        )


@pytest.mark.parametrize(
    ("system", "kind", "name"),
    [
        ("apocrypha", "markdown characters/wren.md", "Wren Hale"),
        ("apocrypha", "markdown world.md", "The Sexton"),
        ("aprpg", "toml party.toml", "Dead Letter"),
    ],
)
def test_the_example_files_import_without_a_warning(request, system, kind, name):
    _, report = tried(
        request.getfixturevalue(system), kind.split()[1], *blocks("markdown.md", kind)
    )
    assert name in report and "warning" not in report, report


def test_the_example_config_is_accepted(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text(*blocks("configuration.md", "toml config.toml"), "utf-8")
    assert load_config(path, GAMES).keys["roll"] == ("r", "space")


@pytest.mark.parametrize("system", GAMES)
def test_the_example_house_rules_are_taken_up(request, system):
    game = request.getfixturevalue(system)
    first, *others = blocks("configuration.md", f"toml house-rules.toml {system}")
    for text in (first, *others):
        game.house_rules(text)
        assert game.table.house.keys() == dict(flatten(tomllib.loads(text))).keys()


@pytest.mark.parametrize("steps", range(1, 5))
def test_the_game_that_the_manual_builds_plays_after_each_step(library, tmp_path, steps):
    path = tmp_path / "moon-mice.toml"
    path.write_text("\n".join(blocks("games.md", "toml moon-mice.toml")[:steps]), "utf-8")
    with Campaign(library.create("First Flight", str(path)), library) as campaign:
        campaign.send("pc add Pip bold 2 quick 1 clever 0")
        line = "move Pip leap dice 4 4" if steps > 2 else "roll Pip quick dice 4 4"
        assert campaign.send(line).roll.outcome == "mixed"


@pytest.mark.parametrize("system", GAMES)
def test_a_games_page_names_only_commands_that_the_game_has(system):
    written = PART.sub("", (DOCS / f"{system}.md").read_text("utf-8"))
    cells = " ".join(re.findall(r"(?m)\|([^|\n]*)\|$", written))
    named = {tuple(words.split(" ...")[0].split()) for words in re.findall("`(.*?)`", cells)}
    assert named and named <= GAMES[system].game.rulebook.rules.keys()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
