import pytest


@pytest.fixture
def crew(game):
    """Mira and Ode with 20 Coins each, the ally Ilka, a Ghoul and the ship Kestrel."""
    game.do("ally add Ilka", f"foe add Ghoul {game.foe_numbers}", "group add Kestrel")
    game.do("track add Coins for everyone start 20")
    return game
