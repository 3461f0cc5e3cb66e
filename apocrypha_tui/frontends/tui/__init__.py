"""The Textual app: the GM's table, a player's seat and the big screen."""
