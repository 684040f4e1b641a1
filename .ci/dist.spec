# The demos and the service, each as a folder for players: `make dist`, or `make dist-windows` under Wine.
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

root = Path(SPECPATH).parent


def files(folder, place):
    """The data under a folder, and where each file goes."""
    return [
        (str(path), str(place / path.parent.relative_to(root / folder)))
        for path in (root / folder).rglob("*.*")
        if path.suffix not in (".py", ".pyc") and path.parent.name != "pictures"
    ]


def freeze(name, hidden_imports, data):
    analysis = Analysis(
        [str(root / ".ci" / "frozen" / f"{name}.py")],
        pathex=[str(root)],
        hiddenimports=hidden_imports,
        excludes=["hypothesis", "matplotlib", "mypy", "polars", "scipy", "tkinter"],
        datas=data + copy_metadata("gazeplug", recursive=True),  # with each library's licence
    )
    # The player's graphics driver needs the player's own, which may be newer.
    binaries = [entry for entry in analysis.binaries if not entry[0].startswith(("libstdc++", "libgcc_s"))]
    name = f"gazeplug-{name}"
    program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=name, console=False)
    COLLECT(program, binaries, analysis.datas, name=name)


demo_code = [path.relative_to(root).with_suffix("") for path in (root / "demo_game").rglob("[!_]*.py")]
freeze(
    "demo",
    ["_cffi_backend", *(".".join(path.parts) for path in demo_code)],
    files("demo_game", Path("demo_game")) + files("assets", Path("demo_game/assets")),
)
freeze(
    "service",
    collect_submodules("websockets.asyncio"),
    files("clients/web", Path("gazeplug/web")) + copy_metadata("websockets"),
)
