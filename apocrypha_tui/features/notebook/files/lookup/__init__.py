"""The cards in memory: finding them by name, link, search or mention."""
