"""A marker in every secret field, and none of it in the players' export or the recap."""

import random
import re

import pytest

from apocrypha_tui.application.chronicle import make_chronicle
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.model import replace
from apocrypha_tui.exchange.exporting.folder import RECORD
from apocrypha_tui.features.party.rules.party import EditCharacter
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.public import public_table
from apocrypha_tui.markdown.secrets import public_part
from apocrypha_tui.wiring import GAMES
from tests.exchange.files import contents, export, import_into, refused, sample, saved, tried
from tests.features.table.test_public import MARKERS, OWN, SHARED, leaks
from tests.markdown.notes import section_body
from tests.support import SOAK

GM_ONLY = [
    "## GM Notes\nXyzzy\n### Later\nXyzzy",
    "## Secrets\n- Xyzzy",
    "## The Truth (GM only)\nXyzzy",
    "## DM's notes: the ending\nXyzzy",
    "**GM Notes**\n\nXyzzy\n\nXyzzy",
    "**Secret**: Xyzzy,\nand Xyzzy.",
    "GM note: Xyzzy",
    "<!-- Xyzzy -->",
]


def seen_by_players(game, out):
    export(game.folder, out, players=True)
    files = contents(out)
    # Digests hold any three digits sooner or later.
    files[RECORD] = [line.partition("=")[0] for line in files[RECORD].splitlines()]
    return [files, *(recap_text(game.folder, game.table, n) for n in game.folder.sessions())]


@pytest.fixture(params=GAMES)
def game(request):
    game = request.getfixturevalue(request.param)
    game.do("act start -- Why?", *filter(None, (OWN[request.param] + SHARED).splitlines()))
    game.do("act end -- Xyzzy", "undo", "session start", "secret -- Xyzzy", "note -- In the open")
    text = {
        "apocrypha": 'tier = "minor"\ndifficulty = 941\nthreshold = 873',
        "aprpg": "takes = 873\ndeals = 941",
    }[request.param]
    import_into(game, [saved(game, "xyzzy.toml", f'name = "Xyzzy Too"\n{text}')])
    return game


def test_no_secret_is_in_the_players_export_or_a_recap(game, tmp_path):
    seen = seen_by_players(game, tmp_path / "out")
    assert leaks(seen) == []
    assert ("Ogre" in repr(seen), "In the open" in repr(seen)) == (True, True)


def test_a_players_export_over_the_gms_leaves_none_of_its_secrets(game, tmp_path):
    export(game.folder, tmp_path / "out")
    assert leaks(contents(tmp_path / "out")) == [*MARKERS]
    assert leaks(seen_by_players(game, tmp_path / "out")) == []


def test_other_files_in_a_folder_for_the_players_draw_a_caution(apocrypha):
    out = saved(apocrypha, "plot.md", "Xyzzy").parent
    assert (
        "plot.md. Look for secrets" in export(apocrypha.folder, out, players=True).report[-1].text
    )


def test_the_imported_world_is_the_gms_alone(empty, tmp_path):
    text = sample("world.md").replace("eels", "Xyzzy").replace("Tollkeeper", "Xyzzy")
    import_into(empty, [saved(empty, "world.md", text)])
    assert leaks(seen_by_players(empty, tmp_path / "out")) == []


@pytest.mark.parametrize("name", ["adventure.md", "history.md", "mira.md"])
@pytest.mark.parametrize("secret", GM_ONLY)
def test_what_a_public_file_marks_for_the_gm_stays_with_the_gm(empty, tmp_path, name, secret):
    text = f"{sample(name)}\n{secret}\n\n## Afterwards (public)\nIn the open"
    import_into(empty, [saved(empty, name, text)])
    seen = seen_by_players(empty, tmp_path / "out")
    assert (leaks(seen), "In the open" in repr(seen)) == ([], True)
    assert leaks(empty.table.lore) or secret.startswith("<!--")


@pytest.mark.parametrize("name", ["adventure.md", "mira.md"])
@pytest.mark.parametrize(
    "title",
    [
        *("Notes for GM", "Note to GM", "Game Master Notes", "Backstory (secret)", "Hidden"),
        *("Secret Backstory", "Hidden agenda", "Private", "Plot Secrets", "Secrets & Clues"),
        "Twist (do not read aloud)",
    ],
)
def test_a_section_whose_title_hints_at_a_secret_is_moved_and_reported(empty, name, title):
    table, report = tried(empty, name, f"{sample(name)}\n### {title}\nZZ")
    assert "ZZ" not in repr((table.characters, table.lore.premise))
    assert "ZZ" in repr(table.lore.world) and f'"{title}" is kept with the world' in report


def test_only_the_gms_journal_marks_entries_as_secret(apocrypha, tmp_path):
    apocrypha.do("note -- Open", "secret -- Shut")
    for players, marks in ((False, 1), (True, 0)):
        export(apocrypha.folder, out := tmp_path / str(players), players=players)
        assert (out / "journals/session-001.md").read_text("utf-8").count("(secret)") == marks


CALLOUTS = [
    "> [!warning]- GM only\n> Xyzzy",
    "> [!faq]- Who is she?\n> Xyzzy\n>\n> ## Notes\n> Xyzzy",
    "> [!note] Secret\n> Xyzzy",
    "> [!gm_only]\n> Xyzzy",
    "- > [!secret]\n  > Xyzzy",
]


def with_backstory(secret):
    return f"{sample('mira.md')}\n### Backstory\nBorn at sea.\n\n{secret}\n\nRaised ashore.\n"


def read_by_players(game, out):
    """The players' export, the chronicle, and the sheets of a seat."""
    page = out / "chronicle.html"
    make_chronicle(game.folder, GAMES[game.folder.game.id], page)
    sheets = public_table(game.folder.game, game.table, game.bus.rules).characters
    return [
        repr(each) for each in (seen_by_players(game, out / "x"), page.read_text("utf-8"), sheets)
    ]


@pytest.mark.parametrize(
    "secret", [*CALLOUTS, "<!-- gm-only -->\nXyzzy\n<!-- /gm-only -->", ":::secret\nXyzzy\n:::"]
)
def test_a_secret_in_an_imported_backstory_is_kept_for_the_gm_alone(empty, tmp_path, secret):
    import_into(empty, [saved(empty, "mira.md", with_backstory(secret))])
    assert empty.table.characters[0].notes.endswith("Born at sea.\n\nRaised ashore.")
    assert secret in "\n".join(empty.table.lore.world)
    assert leaks(seen_by_players(empty, tmp_path / "out")) == []


@pytest.mark.parametrize("secret", [*CALLOUTS, "> [!faq]- Who is she?\n> Xyzzy\n\n> Xyzzy"])
def test_a_secret_that_an_earlier_import_stored_reaches_no_player(game, tmp_path, secret):
    prose = f"Born at sea.\n\n{secret}\n\nRaised ashore."

    def store(context):
        context.say_to_gm("Imported")
        context.put(replace(context.characters[0], notes=prose))
        context.table = replace(context.table, lore=Lore(premise=[prose], history=[prose]))

    game.campaign.perform("import", store)
    for seen in read_by_players(game, tmp_path):
        assert ("Xyzzy" in seen, "Born at sea" in seen, "Raised ashore" in seen) == (
            False,
            True,
            True,
        )


def test_a_player_who_rewrites_their_notes_loses_none_of_the_gms(apocrypha):
    who = apocrypha.table.characters[0].id
    apocrypha.bus.send(EditCharacter(who=who, notes=f"Tall.\n\n{CALLOUTS[0]}"))
    apocrypha.bus.send(EditCharacter(who=who, notes="Short."), Seat(who))
    assert apocrypha.table.characters[0].notes == "Short."
    assert apocrypha.table.gm_notes_on(who) == CALLOUTS[0]


def store_prose(game, prose):
    """In every place on the table from which players read prose."""

    def store(context):
        context.say_to_gm("Imported")
        context.put(replace(context.characters[0], notes=prose, concept=prose))
        foes = tuple(replace(foe, description=prose) for foe in context.table.foes)
        lore = Lore(premise=[prose], history=[prose])
        context.table = replace(context.table, lore=lore, foes=foes)

    game.campaign.perform("import", store)


def test_no_link_in_the_tables_prose_gives_players_its_target(game, tmp_path):
    store_prose(game, "Raised by [[Xyzzy|a stranger]], [her uncle](Xyzzy%20Two.md) and [[Xyzzy]].")
    for seen in read_by_players(game, tmp_path):
        assert leaks(seen) == []
        assert "Raised by a stranger, her uncle and (…)." in seen


def notes_read(game):
    return public_table(game.folder.game, game.table, game.bus.rules).characters[0].notes


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[[People/Vex#Past|a stranger]]", "a stranger"),
        ("[[Vex|old VEX's friend]] [Vex the Red](vex-the-red.md) `[[Vex]]`", "(…) (…) `(…)`"),
        ("[[Inn|the beginning]]", "the beginning"),
        ("[her uncle][v] [Vex][v] [Vex][lost]\n\n[v]: Vex.md", "her uncle (…) (…)"),
        ("A ![[Vex.png]]![Vex](art/Vex.png)<img src='Vex.png'>[map](Vex.pdf)", "A map"),
        ('<a href="Vex.md">him</a> [Vex](obsidian://open?file=Vex)', "him (…)"),
        ("[![Vex](Vex.png) him](Vex.md) and [[Vex", " him and (…)"),
        ("[Vex](https://example.org/Vex) [x][ ] [sic]", None),
    ],
)
def test_a_link_on_a_sheet_reads_as_its_own_words_unless_they_name_it(apocrypha, written, read):
    apocrypha.bus.send(EditCharacter(who=apocrypha.table.characters[0].id, notes=written))
    assert notes_read(apocrypha) == (read or written).strip()


def test_a_link_on_a_sheet_reads_as_a_name_only_while_players_know_it(apocrypha, tmp_path):
    who = apocrypha.table.characters[0]
    apocrypha.bus.send(EditCharacter(who=who.id, notes=f"[[{who.name}]] owes [[People/Xyzzy]]."))
    apocrypha.do("card add Xyzzy person")
    assert notes_read(apocrypha) == f"{who.name} owes (…)."
    apocrypha.do('card reveal Xyzzy as "The Bellwife"')
    assert notes_read(apocrypha) == f"{who.name} owes The Bellwife."
    session = apocrypha.table.session
    apocrypha.do("session start", "card hide Xyzzy")
    assert notes_read(apocrypha) == f"{who.name} owes (…)."
    make_chronicle(
        apocrypha.folder, GAMES["apocrypha"], page := tmp_path / "c.html", session=session
    )
    assert "owes (…)." in page.read_text("utf-8")


def test_a_link_in_a_keywords_words_gives_players_no_target(empty, tmp_path):
    sheet = "# Ann\n## Keywords\n### Spy (+2)\n**Origin**: Taught by [[Xyzzy|a stranger]]"
    import_into(empty, [saved(empty, "characters/ann.md", sheet)])
    for seen in read_by_players(empty, tmp_path):
        assert (leaks(seen), "Taught by a stranger" in seen) == ([], True)


@pytest.mark.parametrize("name", [None, "Renamed"], ids=["at once", "on approval"])
def test_a_player_who_edits_their_notes_loses_none_of_the_gms_links(apocrypha, name):
    who = apocrypha.table.characters[0].id
    notes = "Raised by [[Vex|a stranger]].\nOwes [[Ann]].\n![[map.png]]\n\nGM: a spy"
    apocrypha.bus.send(EditCharacter(who=who, notes=notes, concept="Heir of [[Bob]]"))
    edited = notes_read(apocrypha).replace("Owes", "Paid")
    apocrypha.bus.send(EditCharacter(who=who, name=name, notes=edited, concept="Heir"), Seat(who))
    apocrypha.do(*["approve"] * bool(name))
    assert apocrypha.table.characters[0].notes == "Raised by [[Vex|a stranger]].\nPaid (…)."
    assert apocrypha.table.gm_notes_on(who) == (
        "GM: a spy\nOwes [[Ann]].\n![[map.png]]\nHeir of [[Bob]]"
    )


@pytest.mark.parametrize("seed", range(100 if SOAK else 6))
@pytest.mark.parametrize("name", ["adventure.md", "mira.md"])
def test_an_import_gives_players_the_plain_words_and_keeps_the_rest_for_the_gm(empty, name, seed):
    body = section_body(random.Random(seed), "ZZ", "PP")
    # A sheet keeps its pictures' addresses, and an import drops comments in HTML.
    body = re.sub(r"!\[\[.*?\]\]|!\[.*?\)|(?s:<!--.?ZZ.*?-->)", "PP", body)
    title = "## Premise" if name == "adventure.md" else "### Backstory"
    table, _ = tried(empty, name, f"{sample(name)}\n{title}\n\n{body}")
    public = repr((table.characters, table.lore and table.lore.premise))
    assert ("ZZ" in public, public.count("PP")) == (False, body.count("PP"))
    assert repr(table.lore and table.lore.world).count("ZZ") == body.count("ZZ")


def test_a_keyword_with_secret_in_its_name_stays_on_the_sheet(empty):
    sheet = (
        "# Secret Agent\n## Keywords\n### Secret Keeper (+2) (GM: ZZ)\n**GM:** ZZ\n"
        "**Applies When**: Secrets - keeping them\n### Spy (+1) (GM only)\n**Origin**: ZZ"
    )
    (who,) = tried(empty, "characters/ann.md", sheet)[0].characters
    assert "ZZ" not in repr(who) and who.name == "Secret Agent"
    assert [(k.name, k.applies) for k in who.keywords] == [
        ("Secret Keeper", "Secrets - keeping them")
    ]


def test_a_callout_in_imported_notes_is_still_whole_in_its_card(empty):
    text = (
        f"## Ann\n### Known\nTall.\n\n{CALLOUTS[1]}\n\n<!-- gm-only -->\nXyzzy\n<!-- /gm-only -->"
    )
    import_into(empty, [saved(empty, "world.md", text)])
    (card,) = empty.campaign.notebook.cards()
    assert (public_part(card.text), card.text.count("Xyzzy")) == ("## Known\n\nTall.", 3)


def test_a_secret_in_an_adversarys_description_goes_to_its_gm_notes(empty, tmp_path):
    text = "## Ogre (Minor)\n*Huge (GM: ZZ) and slow.*\n**Stress Threshold**: 2"
    import_into(empty, [saved(empty, "world.md", text)])
    (ogre,) = empty.table.foes
    assert (ogre.description, ogre.notes) == ("Huge and slow.", "*Huge (GM: ZZ) and slow.*")
    empty.do('foe edit Ogre description "Secrets: sold here"')
    export(empty.folder, tmp_path / "out")
    assert "nothing new" in refused(empty, tmp_path / "out" / "world.md")
