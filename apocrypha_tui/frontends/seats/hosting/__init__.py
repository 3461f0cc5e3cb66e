"""Starts and stops the servers that seat players, and shows them on the Seats screen."""
