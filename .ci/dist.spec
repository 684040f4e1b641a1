# The demos as a folder for players: `make dist`, or `make dist-windows` under Wine.
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
code = [path.relative_to(root) for path in (root / "demo_game").rglob("[!_]*.py")]
data = [
    (str(path), str(place / path.parent.relative_to(root / folder)))
    for folder, place in (("demo_game", Path("demo_game")), ("assets", Path("demo_game/assets")))
    for path in (root / folder).rglob("*.*")
    if path.suffix not in (".py", ".pyc") and path.parent.name != "pictures"
]

analysis = Analysis(
    [str(root / ".ci" / "dist-launcher.py")],
    pathex=[str(root)],
    hiddenimports=["_cffi_backend", *(".".join(path.with_suffix("").parts) for path in code)],
    excludes=["hypothesis", "matplotlib", "mypy", "polars", "scipy", "tkinter"],
    datas=data + copy_metadata("gazeplug", recursive=True),  # with each library's licence
)
# The player's graphics driver needs the player's own, which may be newer.
binaries = [entry for entry in analysis.binaries if not entry[0].startswith(("libstdc++", "libgcc_s"))]
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="gazeplug-demo", console=False)
COLLECT(program, binaries, analysis.datas, name="gazeplug-demo")
