"""pooch imports pytest to test itself, which would bundle that with all that it needs."""

excludedimports = ["pytest"]
