"""The apps that can be run: the GM's, a player's seat and the big screen."""
