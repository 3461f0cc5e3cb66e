"""The plug-in that plays any game which is written as one TOML file."""
