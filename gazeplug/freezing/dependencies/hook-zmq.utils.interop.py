"""Only a caller that has imported cffi needs it here, and it would bundle setuptools."""

excludedimports = ["cffi"]
