import pytest

from tests.storage.laptops import two_laptops


@pytest.fixture
def laptops(apocrypha):
    """Two computers, each with Mira Voss and Brother Ode at a new table."""
    apocrypha.campaign.close()
    pair = two_laptops(apocrypha.library, apocrypha.folder)
    yield pair
    for laptop in pair:
        laptop.close()
