"""The table screen: its panes, their layout, and the GM's seat at it."""
