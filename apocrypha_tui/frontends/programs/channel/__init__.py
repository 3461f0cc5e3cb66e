"""The open table: how a script or an assistant reaches a campaign, with or without the app."""
