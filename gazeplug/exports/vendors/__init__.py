"""One description of each vendor's files."""
