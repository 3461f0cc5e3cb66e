"""The Setting screen: forms that edit a campaign's `house-rules.toml`."""
