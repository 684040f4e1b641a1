"""`gazeplug serve`."""

from pathlib import Path
from typing import Annotated

import typer


def serve(
    source: Annotated[
        str, typer.Option(help="The tracker, such as webcam. By default the pointer, with a webcam's errors.")
    ] = "",
    port: Annotated[int, typer.Option(min=0, max=65535, help="On loopback; 0 takes a free one.")] = 4245,
    allow: Annotated[
        list[str] | None,
        typer.Option(
            help="Let pages from this origin have your gaze, as in http://localhost:5173. May be repeated."
        ),
    ] = None,
    record: Annotated[
        Path | None, typer.Option(help="Record each client's play to a new file in this folder.")
    ] = None,
    participant: Annotated[str | None, typer.Option(help="Who is recorded.")] = None,
    importance: Annotated[Path | None, typer.Option(help="An importance map, from gazeplug learn.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Open a small game in the browser.")] = False,
    page: Annotated[
        bool, typer.Option("--page", help="Open the player's page, to choose a tracker and allow web games.")
    ] = False,
    for_game: Annotated[bool, typer.Option("--for-game", help="End once the game has disconnected.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the address and the token as JSON.")] = False,
) -> None:
    """Serve a tracker to games in Godot, in a browser or in any other language."""
    from gazeplug.core.errors import require
    from gazeplug.importance.map import ImportanceMap

    require("websockets", "serve")
    from gazeplug.service.run import run
    from gazeplug.service.tracker import Settings

    settings = Settings(source, record, participant, ImportanceMap.load(importance) if importance else None)
    run(settings, port, allow or (), demo=demo, page=page, for_game=for_game, as_json=as_json)
