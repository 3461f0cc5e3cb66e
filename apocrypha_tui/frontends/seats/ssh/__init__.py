"""The SSH server that gives each player a seat."""
