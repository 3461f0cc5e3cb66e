"""Ready-made characters, which a file calls playbooks."""
