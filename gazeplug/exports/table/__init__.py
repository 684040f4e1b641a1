"""The one table reader under every format: bytes, header, cells and numbers."""
