"""What the server and the pages say to each other.

mypy holds the server to these types. `make lint` writes them out for TypeScript, which holds the
scripts to them.
"""
