"""A player's place at the table, however they are connected."""
