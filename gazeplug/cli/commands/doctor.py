"""`gazeplug doctor`"""

import time
from typing import Annotated, Any

import typer

import gazeplug as gp
from gazeplug.cli.output import AsJson, print_json, print_table, progress
from gazeplug.core.errors import number

_TICK = 0.02
# Samples may be this many seconds on their way without counting as missing.
_ON_THE_WAY = 0.5


def doctor(
    source: Annotated[
        str | None, typer.Option(help="Also measure this source, such as webcam or gazepoint:HOST:PORT.")
    ] = None,
    seconds: Annotated[
        float, typer.Option(help="How long to measure it, and at most how long to wait for it first.")
    ] = 5.0,
    as_json: AsJson = False,
) -> None:
    """Say what GL, monitors and optional packages there are, and what to do about each gap.

    The exit status is 1 if the source gives no gaze.
    """
    from gazeplug.diagnostics.doctor import hidden_window, look_around

    number("--seconds", seconds, 0.1, 600)
    findings, pixels = look_around()
    if not as_json:
        print_table("This computer", ["What", "Found", "What to do"], findings)
    figures = None
    if source and pixels and source.lower().startswith("mouse"):
        with hidden_window(pixels) as window:
            figures = _measure(source, seconds, pixels, window=window)
    elif source is not None:
        figures = _measure(source, seconds, pixels or (1920, 1080))
    if as_json:
        print_json({"findings": [finding._asdict() for finding in findings], "source": figures})
    elif figures and figures["samples"]:
        print_table(f"The source {source}", ["What", "Found"], _rows(figures))
    if figures and not figures["lost"] < 1:
        reason = figures["message"] or "Check that the tracker is calibrated and sees your eyes."
        raise gp.SourceError(f"{source} gave no gaze. {reason}")


def _measure(name: str, seconds: float, pixels: tuple[int, int], **options: object) -> dict[str, Any]:
    from gazeplug.sources.quality import measure

    samples: list[gp.Sample] = []
    cursor = 0
    with gp.open_source(name, **options) as source:
        layout = gp.Screen(monitor=source.calibrated_for).layout(pixels)

        def read() -> None:
            nonlocal cursor
            time.sleep(_TICK)
            source.poll(time.perf_counter(), layout)
            new, cursor = source.read(cursor)
            samples.extend(layout.to_frame(new, source.space, source.monitor))

        ticks = range(round(seconds / _TICK))
        for _ in progress(ticks, f"Waiting for {source.name}"):
            if not samples:
                read()
        for _ in progress(ticks if samples else (), "Look at the screen"):
            read()
        silence = max(time.perf_counter() - samples[-1].time - _ON_THE_WAY, 0) if samples else 0
        return {
            "name": source.name,
            **source.status._asdict(),
            **measure(samples, layout.px_per_degree, silence)._asdict(),
            "malformed": getattr(source, "malformed", 0),
            "stated_accuracy_degrees": source.accuracy,
            "recording_ban": source.recording_ban,
        }


def _rows(figures: dict[str, Any]) -> list[tuple[str, str]]:
    return [
        ("Status", "{state}  {message}".format_map(figures)),
        ("Rate", "{rate_hz:.1f} Hz over {samples} samples".format_map(figures)),
        (
            "Loss",
            "{lost:.1%} without an eye, {missing:.1%} never came, {malformed} malformed".format_map(figures),
        ),
        ("Jitter", "{:.2f}° across, {:.2f}° down".format(*figures["jitter_degrees"])),
        ("Timing jitter", "{timing_jitter_ms:.2f} ms".format_map(figures)),
        ("Stated accuracy", "{:.2f}° across, {:.2f}° down".format(*figures["stated_accuracy_degrees"])),
        ("Recording", figures["recording_ban"] or "allowed"),
    ]
