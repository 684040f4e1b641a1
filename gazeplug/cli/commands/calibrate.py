"""`gazeplug calibrate`."""

import contextlib
from typing import Annotated

import typer

from gazeplug.cli.output import AsJson, print_json

_MM_PER_INCH = 25.4


def calibrate(
    source: Annotated[str, typer.Option(help="The tracker, such as webcam:1 or gazepoint.")] = "webcam",
    profile: Annotated[
        str | None, typer.Option(help="The name to save under, such as the player's.  [default: default]")
    ] = None,
    diagonal: Annotated[
        float | None,
        typer.Option(
            min=5, max=300, help="The screen's diagonal in inches; else as saved, or as it reports."
        ),
    ] = None,
    distance: Annotated[
        float | None,
        typer.Option(min=20, max=1000, help="From your eyes to the screen in cm; else as saved, or 60."),
    ] = None,
    display: Annotated[int, typer.Option(min=1, help="Which monitor you play on; 1 is the main one.")] = 1,
    follow: Annotated[float, typer.Option(min=3, max=30, help="Seconds of following the dot (webcam).")] = 28,
    hold: Annotated[float, typer.Option(min=0.3, max=10, help="Seconds at each of the nine points.")] = 1.5,
    as_json: AsJson = False,
) -> None:
    """Calibrate a webcam, and measure any tracker's accuracy."""
    from gazeplug.core.errors import FileError, SourceError
    from gazeplug.core.monitor import Monitor
    from gazeplug.hosts.calibrate import calibrate as run
    from gazeplug.hosts.glfw import GlfwScreen, full_screen, hide_pointer
    from gazeplug.sources.profile import Profile, chosen
    from gazeplug.sources.registry import open_source

    with full_screen(display) as window, open_source(source) as tracker:
        known = Monitor()
        with contextlib.suppress(FileError):  # calibrating replaces a damaged file
            measuring = GlfwScreen(window)
            measuring.follow()
            known = measuring.monitor
            saved = Profile.load(tracker.name, profile or chosen.get(tracker, "default"))
            known = saved.monitor if saved else known
        monitor = Monitor(
            diagonal * _MM_PER_INCH if diagonal else known.diagonal_mm,
            distance * 10 if distance else known.distance_mm,
        )
        if not tracker.name.startswith("mouse"):
            hide_pointer(window)
        step = run(tracker, GlfwScreen(window, monitor=monitor), profile=profile, follow=follow, hold=hold)
    if not step.saved:
        raise SourceError(step.message)
    monitor.save()
    inches, centimetres = monitor.diagonal_mm / _MM_PER_INCH, monitor.distance_mm / 10
    if as_json:
        figures = {"accuracy": step.accuracy, "diagonal_inches": inches, "distance_cm": centimetres}
        print_json({"source": tracker.name, "profile": str(step.saved), **figures, "points": step.points})
    else:
        print(step.message)
        print(f"The screen is taken as {inches:.1f} inches at {centimetres:.0f} cm (--diagonal, --distance).")
        print(f"The profile is {step.saved}")
