"""What the GM can see of the notebook and do with it. Most of this is loaded on first use."""
