"""What the fit aims for. Its loss is how far the figures fall short, each in its own unit."""

from typing import NamedTuple

from benchmarks.accuracy.interfaces import NO_OFFSET


class Target(NamedTuple):
    """A `figure` should be at least `bound` if `unit` is positive, and else at most. `unit` costs 1."""

    set: str
    figure: str
    bound: float
    unit: float

    def shortfall(self, value: float) -> float:
        return (self.bound - value) / self.unit


def _of(name: str, **bounds: tuple[float, float]) -> list[Target]:
    return [
        Target(name, figure.replace("_of_", " / ").replace("_", " "), *each)
        for figure, each in bounds.items()
    ]


TARGETS = [
    *_of("markers, calibrated, 0.07 s late", right=(0.96, 0.01), wrong=(0.013, -0.003), asked=(0.59, -0.03)),
    *_of("markers, uncalibrated, 0.13 s late", right=(0.94, 0.015), wrong=(0.02, -0.005)),
    *_of("markers, calibrated, squares of 4°", asked=(0.15, -0.15)),
    *_of("no markers, calibrated", right=(0.78, 0.03), wrong=(0.05, -0.015)),
    *_of("no markers, uncalibrated", right=(0.22, 0.06), wrong=(0.05, -0.015)),
    *_of("shifted a row, calibrated", right=(0.82, 0.04)),
    *_of("shifted a row, infrared", wrong=(0.3, -0.1)),
    *_of("habits inside", right=(0.99, 0.015), wrong=(0, -0.005), false=(0, -1)),
    *_of("habits beside", right=(0.99, 0.02), wrong=(0, -0.005), false=(0, -1)),
    *(each for name in NO_OFFSET for each in _of(f"interface: {name}", false=(0, -1))),
    *(
        each
        for name, bound in (("menu", 0.83), ("grid", 0.92), ("cards", 0.97))
        for each in _of(f"interface: {name}", recall=(bound, 0.015))
    ),
    *_of("interface: typing", false_share=(0.07, -0.05), recall=(0.48, 0.04)),
    *_of("interface: turns", recall=(0.86, 0.08)),
    *_of("interface: caption", false=(0, -3)),
    *(
        each
        for tracker in ("calibrated", "uncalibrated")
        for each in _of(f"maze, {tracker}", error_of_raw=(0.93, -0.03), worst_run_of_raw=(1.3, -0.1))
    ),
    *(
        each
        for game in ("billiards", "fortress")
        for each in (
            *_of(
                f"{game}, calibrated",
                false_share_of_baseline=(0.9, -0.2),
                recall=(0.55, 0.06),
                error_of_raw=(0.9, -0.03),
            ),
            *_of(
                f"{game}, uncalibrated",
                false_share=(0.15, -0.04),
                recall=(0.47, 0.06),
                error_of_raw=(0.45, -0.04),
            ),
        )
    ),
    *_of("photographs, calibrated", error_of_raw=(0.84, -0.02), right=(0.755, 0.02), wrong=(0.14, -0.01)),
    *_of("photographs, uncalibrated", error_of_raw=(0.46, -0.03), right=(0.67, 0.02)),
    *_of("good tracker", right_of_baseline=(1.005, 0.007)),
    *_of("good tracker, stated worse", error_of_raw=(0.8, -0.08)),
    *_of("head shift", error=(1.3, -0.2)),
    *_of("targets", error_of_raw=(0.6, -0.06), recall=(0.27, 0.1), false_share=(0.1, -0.1)),
    *_of("typing, own tracker", F1_of_baseline=(1.01, 0.02)),
    *_of("meteors", right=(0.48, 0.08), wrong=(0.08, -0.04)),
]
