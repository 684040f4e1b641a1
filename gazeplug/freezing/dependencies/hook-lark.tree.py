"""lark imports rich only to print trees for rich, which a program that does so imports itself."""

excludedimports = ["rich"]
