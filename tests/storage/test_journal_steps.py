import pytest

from apocrypha_tui.core.refusal import Refusal


def read(folder, session):
    """The journal, and how many steps it took."""
    steps, count = folder.journal_steps(session, ()), 0
    try:
        while True:
            next(steps)
            count += 1
    except StopIteration as end:
        return end.value, count


def test_a_long_session_is_read_in_many_steps_and_comes_out_the_same(apocrypha):
    apocrypha.do(*["roll Mira Smuggler", "undo", "note -- A word"] * 100)
    (journal, steps), whole = read(apocrypha.folder, 1), apocrypha.folder.journal(1)
    assert (journal.entries, journal.table) == (whole.entries, whole.table)
    assert steps > 5


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ("format = ", "stray = 1\nformat = "),
        ("format = ", "format = 9"),
        ("session = 1", "session = 2"),
        ("\nn = 2", "\nn = 3"),
        ("\nkind = ", "\nkind = ["),
    ],
)
def test_damage_is_refused_in_the_same_words_as_when_it_is_read_at_once(apocrypha, sound, damaged):
    path = apocrypha.folder.session_path(1)
    path.write_text(path.read_text("utf-8").replace(sound, damaged, 1), "utf-8")
    with pytest.raises(Refusal) as at_once:
        apocrypha.folder.journal(1)
    with pytest.raises(Refusal) as in_steps:
        read(apocrypha.folder, 1)
    assert str(in_steps.value) == str(at_once.value)
