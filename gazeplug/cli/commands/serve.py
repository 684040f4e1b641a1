"""`gazeplug serve`."""

import contextlib
import json
from pathlib import Path
from typing import Annotated

import typer


def serve(
    source: Annotated[
        str, typer.Option(help="The tracker, such as webcam. By default the pointer, with a webcam's errors.")
    ] = "mouse:webcam",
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
    as_json: Annotated[bool, typer.Option("--json", help="Print the address and the token as JSON.")] = False,
) -> None:
    """Serve a tracker to games in Godot, in a browser or in any other language."""
    import asyncio
    import threading
    import webbrowser

    from gazeplug.core.errors import require
    from gazeplug.importance.map import ImportanceMap

    require("websockets", "serve")
    from gazeplug.service.access import Access
    from gazeplug.service.server import Server
    from gazeplug.service.tracker import Settings, SharedTracker

    def ready() -> None:
        page = f"http://127.0.0.1:{access.port}/#{access.token}"
        if as_json:
            print(json.dumps({"url": access.url, "token": access.token}), flush=True)
        else:
            print(f"Serving {tracker.source.name} at {access.url}. Ctrl+C stops it.", flush=True)
            if demo:
                print(f"The demo is at {page}", flush=True)
                threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()

    access = Access(allow or ())
    tracker = SharedTracker(
        Settings(source, record, participant, ImportanceMap.load(importance) if importance else None)
    )
    with tracker.source, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(Server(tracker, access, demo).run(port, ready))
