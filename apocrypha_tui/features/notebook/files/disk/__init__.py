"""The notebook's folders, its own records in them, and changing their files safely."""
