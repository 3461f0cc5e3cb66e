"""The files of settings that people type: `config.toml` and `house-rules.toml`."""
