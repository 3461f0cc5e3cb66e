"""The panes of the table, and the layouts that place them."""
