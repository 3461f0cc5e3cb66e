"""The menus and forms of a game from a file, for the GM and for a seat."""
