import pytest

from apocrypha_tui.cli import main
from tests.storage.sync.laptops import two_laptops


@pytest.fixture
def check(capsys):
    def check(laptop, *flags):
        status = main(
            ["--data-dir", str(laptop.library.data_dir), "check", laptop.path.name, *flags]
        )
        return status, "".join(capsys.readouterr())

    return check


@pytest.fixture
def laptops(apocrypha):
    """Two computers, each with Mira Voss and Brother Ode at a new table."""
    apocrypha.campaign.close()
    pair = two_laptops(apocrypha.library, apocrypha.folder)
    yield pair
    for laptop in pair:
        laptop.close()
