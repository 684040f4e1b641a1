"""NumPy prints its configuration without yaml too."""

excludedimports = ["yaml"]
