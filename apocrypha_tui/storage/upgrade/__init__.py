"""Reading earlier save formats. Nothing else knows of them."""
