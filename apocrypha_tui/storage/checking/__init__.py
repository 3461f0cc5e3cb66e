"""`check`: finding damage in a campaign, and rescuing what is whole."""
