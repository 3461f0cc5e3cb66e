"""TOML as people type it: any case and spacing in keys, and every fault traced to its line."""
