"""What each set should reach. The fit's loss is how far the figures fall short, times each weight."""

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
    *_of("buttons with markers, calibrated", right=(0.97, 0.01), wrong=(0.01, -0.004), seconds=(1.25, -0.1)),
    *_of("buttons with markers, uncalibrated", right=(0.93, 0.01), wrong=(0.02, -0.004), seconds=(1.5, -0.1)),
    *_of("buttons, calibrated", right=(0.75, 0.04), wrong=(0.05, -0.01)),
    *_of("buttons, uncalibrated", wrong=(0.05, -0.01)),
    *_of("habits inside", right=(0.95, 0.015), wrong=(0, -0.005), false=(0, -1)),
    *_of("habits beside", wrong=(0, -0.005), false=(0, -1)),
    *_of("habits inside with markers", right=(0.95, 0.015), wrong=(0, -0.005), asked=(0.3, -0.4)),
    *_of("habits beside with markers", right=(0.95, 0.015), wrong=(0, -0.005), false=(0, -1)),
    *(each for name in NO_OFFSET for each in _of(f"interface: {name}", false=(0, -1), error=(0.35, -0.2))),
    *(
        each
        for name, bound in (("menu", 0.82), ("grid", 0.9), ("cards", 0.9))
        for each in _of(f"interface: {name}", recall_of_nearest=(bound, 0.015))
    ),
    *_of("interface: typing", false_share=(0.1, -0.1), recall_of_nearest=(1.5, 0.06)),
    *_of("interface: caption", false=(0, -3)),
    *(
        each
        for tracker in ("calibrated", "uncalibrated")
        for each in _of(
            f"maze, {tracker}",
            error_of_raw=(0.95, -0.015),
            worst_run_of_raw=(1.3, -0.05),
            wrong=(0.02, -0.06),
        )
    ),
    *(
        each
        for game in ("billiards", "fortress")
        for each in (
            *_of(
                f"{game}, calibrated",
                false_share=(0.05, -0.025),
                recall_of_nearest=(0.8, 0.06),
                error_of_raw=(0.93, -0.025),
            ),
            *_of(
                f"{game}, uncalibrated",
                false_share=(0.15, -0.04),
                recall_of_nearest=(0.85, 0.08),
                error_of_raw=(0.55, -0.03),
            ),
        )
    ),
    *_of("photographs, calibrated", error_of_raw=(0.84, -0.02), right=(0.775, 0.025), wrong=(0.14, -0.025)),
    *_of("photographs, uncalibrated", error_of_raw=(0.45, -0.025), right=(0.7, 0.03)),
    *_of("good tracker", error_of_raw=(0.59, -0.04), right=(0.92, 0.02)),
    *_of("good tracker, stated worse", error_of_raw=(0.78, -0.08), right=(0.9, 0.03)),
    *_of("targets", error_of_raw=(0.55, -0.08), recall_of_nearest=(0.36, 0.2), false_share=(0.15, -0.1)),
    *_of("typing, own tracker", precision_of_nearest=(1, 0.04), F1_of_nearest=(1, 0.05)),
    *_of("typing, calibrated", precision_of_nearest=(1, 0.04), F1_of_nearest=(0.9, 0.05)),
    *_of("meteors", right=(0.45, 0.05), wrong=(0.15, -0.04)),
    *_of("attention", NSS=(2.33, 0.05)),
]
