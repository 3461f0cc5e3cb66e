"""What the GM and the players can do in Apocrypha: its actions, menus and forms."""
