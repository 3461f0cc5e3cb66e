"""Looking back over a campaign: the full log, its search, and the statistics."""
