"""What players and assistants may do, must ask for, or wait on."""
