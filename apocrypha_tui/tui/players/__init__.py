"""What players see: a seat, and the big screen. Both are drawn from the public view alone."""
