"""What the SSH and web servers share: addresses, codes, limits, and who is seated."""
