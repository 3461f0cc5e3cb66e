import pytest


@pytest.fixture
def crew(game):
    """Mira and Ode with Oxygen, the party with Credits, an ally, a Ghoul and a ship with a Hull."""
    game.do("ally add Ilka", f"foe add Ghoul {game.foe_numbers}", "group add Kestrel")
    game.do("track add Credits start 100", "track add Hull for Kestrel max 10 start 10")
    game.do('track add Oxygen for everyone max 6 start 6 states "Gasping at most 1"')
    return game
