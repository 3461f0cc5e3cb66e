"""APRPG's actions, menus and forms, for the GM and for a seat."""
