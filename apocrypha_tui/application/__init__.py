"""What the GM or a player can see and do now, as plain typed data for any front end."""
