"""Random vaults with twins and every form of link, renamed several times and then undone."""

import random
from urllib.parse import quote

import pytest

from apocrypha_tui.markdown.front_matter import split
from apocrypha_tui.markdown.links import links_in
from apocrypha_tui.markdown.relinking import links_in_front_matter
from tests.features.notebook.cards import in_vault, on_disk
from tests.support import SOAK

FOLDERS = ["", "Town/", "Old Town/", "Town/Docks/"]
NAMES = ["Rose", "Rosé", "Old Mill", "O'Venn"]
NEW_NAMES = ["Salt & Iron", "Venn, the 'Bell'", "100% (true)", "Who: me?", "map.png"]
FORMS = ["[[{0}]]", "![[{0}#part|x]]", "[x](<{0}.md#a b>)", '[x]({1}.md "title")', "`[[{0}]]`"]


def random_note(chance):
    def target():
        path = chance.choice([*FOLDERS, "", "", "./", "../", "/"]) + chance.choice(NAMES)
        return chance.choice([str, str.lower, str.upper])(path)

    links = (chance.choice(FORMS).format(t := target(), quote(t)) for _ in range(6))
    field = target().replace("'", "''")
    text = "\n".join(("---", f"at: '[[{field}]]'", "---", *links))
    return chance.choice(["", "\ufeff"]) + text.replace("\n", chance.choice(["\n", "\r\n"]))


def where_links_lead(notebook):
    led = {}
    for card in notebook.cards():
        yaml, body, _ = split(notebook.draft(card.id).text)
        links = (*links_in_front_matter(yaml), *links_in(body))
        found = (notebook.resolve(card.id, link.target) for link in links)
        led[card.id] = [each and each.id for each in found], card.fault
    return led


@pytest.mark.long
@pytest.mark.parametrize("seed", range(500 if SOAK else 15))
def test_a_rename_keeps_every_link_and_its_undo_every_byte(notebook, vault, seed):
    chance = random.Random(seed)
    files = chance.sample([f"{folder}{name}.md" for folder in FOLDERS for name in NAMES], 8)
    in_vault(notebook, {file: random_note(chance) for file in files})
    led, done = where_links_lead(notebook), []
    for name in chance.sample(NEW_NAMES, 3):
        card = chance.choice(notebook.cards())
        done.append((card.id, card.name, name, on_disk(vault)))
        notebook.rename(card.id, name, everywhere=True)
        assert where_links_lead(notebook) == led
    for card, name, new_name, before in reversed(done):
        notebook.take_back_rename(card, name, new_name, everywhere=True)
        assert (on_disk(vault), where_links_lead(notebook)) == (before, led)
