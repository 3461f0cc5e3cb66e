import pytest

from tests.frontends.tui.pilot import Screen, demo_of, table_with
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY


@pytest.fixture
def gm(library):
    """The app at 80x24, on an Apocrypha table with Mira Voss and Brother Ode."""
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY)) as screen:
        yield screen


@pytest.fixture
def aprpg_gm(library):
    """The app at 80x24, on an APRPG table with Dell and Kit."""
    with Screen(table_with(library, "aprpg", APRPG_PARTY, "Night")) as screen:
        yield screen


@pytest.fixture
def salt_road(library):
    """The app at 80x24, on the Apocrypha demo."""
    with Screen(demo_of(library, "apocrypha")) as screen:
        yield screen
