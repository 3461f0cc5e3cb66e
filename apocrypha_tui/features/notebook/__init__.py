"""Cards: their files, what happens to them in play, and revealing them to players."""
