import pytest

from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.notebook.state import CARD_KINDS, CardRef
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.markdown import UNNAMED
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.wiring import GAMES
from tests.tools.examples import NAMES, ROOT, made_files, play

each_game = pytest.mark.parametrize("system", GAMES)


@pytest.fixture
def example(library, system):
    with Campaign(library.install_example(system), library) as campaign:
        yield campaign


@pytest.mark.parametrize("system", NAMES)
def test_the_shipped_example_is_what_its_script_plays(system):
    shipped = made_files(ROOT / "saves" / system)
    assert shipped == play(system), "run: python -m tests.tools.examples"


@each_game
def test_an_example_has_some_gear_and_money(example):
    table, tracks = example.bus.table, example.game.tracks(example.bus.rules, example.bus.table)
    assert table.items and any(who.items for who in table.characters)
    assert any(track.added and track.most is None for track in tracks)


@pytest.mark.parametrize("system", [path.stem for path in (ROOT / "rules/games").glob("*.toml")])
def test_a_shipped_games_example_opens_on_a_choice(example):
    table = example.bus.table
    assert example.notices == [] and example.notebook.problems() == []
    assert len(table.characters) == 3 and table.foes
    example.send(f'choose "{table.last_roll.name}" 1')


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("rules/[gs]*/*.toml")), ids=lambda path: path.stem
)
def test_every_move_of_a_shipped_file_can_be_made_by_a_ready_made_character(library, path):
    with Campaign(library.create("Trial", path.stem), library, seed=1) as campaign:
        rules = campaign.bus.rules
        assert len(rules.playbooks) >= 3 and len(rules.moves) >= 3
        for key, playbook in rules.playbooks.items():
            campaign.send(f'pc add {key} from "{playbook.name}"')
        for key, move in rules.moves.items():
            having = (name for name, book in rules.playbooks.items() if key in book.moves)
            who = next(having, next(iter(rules.playbooks)))
            for track, price in move.pay.items():
                if track in ("signs", "silver"):
                    owner = who if rules.tracks[track].scope == "everyone" else "party"
                    campaign.send(f"track set {track} of {owner} {price}")
            stats = [move.stat] if isinstance(move.stat, str) else move.stat
            stats = stats or getattr(getattr(rules, "stats", None), "names", ())
            using = f" with {stats[0]}" if move.on and stats else ""
            assert move.name in campaign.send(f'move {who} "{move.name}"{using}').line
            campaign.send("undo")


@each_game
def test_an_examples_notebook_has_every_kind_of_card_and_no_problem(example):
    notebook, table = example.notebook, example.bus.table
    assert {card.kind for card in notebook.cards()} == set(CARD_KINDS)
    assert notebook.problems() == []
    for kind in ("person", "clue", "thread"):
        states = [table.card_state(card) for card in notebook.cards() if card.kind == kind]
        assert {state.revealed for state in states} == {True, False}
    assert table.allies and table.scene_cards and table.gm_notes


@each_game
def test_what_an_example_has_revealed_reads_whole(example):
    shown = revealed_cards(example.bus.table).values()
    assert [card.name for card in shown if not card.known or UNNAMED in card.known] == []


@each_game
def test_every_planned_scene_of_an_example_starts_without_a_warning(example):
    plans = [card for card in example.notebook.cards() if card.kind == "scene"]
    ready = [card for card in plans if not example.bus.table.card_state(card).closed]
    assert len(ready) == 2
    for plan in ready:
        contents = example.bus.rehearse(StartScene(plan=CardRef.of(plan))).command.contents
        assert contents.aloud and contents.cards and contents.faults == ()


@each_game
def test_an_example_opens_in_the_middle_of_a_fight(example):
    table = example.bus.table
    assert example.notices == []
    assert (table.session, table.story.ended, len(table.characters)) == (3, False, 4)
    assert table.story.act_question and table.story.scene_question
    assert all(who.concept and who.notes for who in table.characters)
    assert {clock.hidden for clock in table.clocks} == {True, False}
    assert {foe.status for foe in table.foes} == {"in_play", "waiting", "defeated"}


@each_game
def test_an_examples_log_has_some_of_everything_in_order_of_time(example):
    entries = [entry for journal in example.folder.journals([]) for entry in journal.entries]
    kinds = {entry.kind for entry in entries}
    assert kinds >= {"note", "secret", "undo", "stress"} and kinds & {"levelup", "advance"}
    assert {e.roll.outcome for e in entries if e.roll} == set(example.game.outcomes)
    assert [e.at for e in entries] == sorted({e.at for e in entries})


@pytest.mark.parametrize(
    ("system", "amendment"), [("apocrypha", "reroll fear"), ("aprpg", "luck Kit roll")]
)
def test_an_example_ends_on_a_roll_that_can_be_amended(example, amendment):
    last = example.bus.journal.entries[-1]
    assert example.send(amendment).amends == last.n


@pytest.mark.parametrize("system", ["apocrypha"])
def test_mira_still_carries_deep_stress_from_the_first_session(example):
    mira, then = example.bus.table.characters[0], example.folder.journal(1).table.characters[0]
    sources = [source for keyword in mira.keywords for source in keyword.deep]
    assert mira.name == "Mira Voss" and len(sources) == 1 and "Lise" in sources[0]
    assert sources == [source for keyword in then.keywords for source in keyword.deep]


@pytest.mark.parametrize("system", ["apocrypha"])
def test_every_keyword_has_an_origin_a_scope_and_exclusions(example):
    keywords = [k for who in example.bus.table.characters for k in who.keywords]
    assert [k.name for k in keywords if not (k.origin and k.applies and k.excludes)] == []


@pytest.mark.parametrize("system", ["aprpg"])
def test_the_aprpg_party_is_described_and_ready_to_roll(example):
    table = example.bus.table
    assert all(aspect.description for who in table.characters for aspect in who.aspects)
    assert table.combat.order and table.combat.acted
    assert not any(who.xp >= example.bus.rules.experience.level_at for who in table.characters)
