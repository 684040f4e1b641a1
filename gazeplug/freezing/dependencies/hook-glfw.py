"""PyInstaller has no hook for glfw, which loads its library through ctypes."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries = collect_dynamic_libs("glfw")
excludedimports = ["cffi"]  # optional, and it would bundle setuptools
