"""Writing a campaign out as a folder of files. `exporter.py` runs the steps."""
