"""What belongs to one player and is no part of the log: whispers, drafts and seat marks."""
