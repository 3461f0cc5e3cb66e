"""Campaigns on disk. `folder.py` reads one, and `campaign.py` opens one for play."""
