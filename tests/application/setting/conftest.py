import pytest

from tests.application.setting.tables import Setting


@pytest.fixture
def night(library):
    with Setting(library, "aprpg") as table:
        yield table


@pytest.fixture
def salt(library):
    with Setting(library, "apocrypha") as table:
        yield table
