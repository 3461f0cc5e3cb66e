"""Characters, their sheets, and the allies who travel with them."""
