"""The server's side of each page: what it is to show, and what its taps do."""
