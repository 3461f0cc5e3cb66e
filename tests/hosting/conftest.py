import pytest

from tests.hosting.serving import Served
from tests.support import APOCRYPHA_PARTY


@pytest.fixture
def table(library):
    """Apocrypha, served to browsers, with a difficulty declared."""
    with Served(library, "apocrypha", [*APOCRYPHA_PARTY, "call vs 14"]) as served:
        yield served
