"""What the report draws on recorded frames: heat maps, scan paths and thumbnails. Pictures are RGB."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Indices
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.objects import ObjectFixations
from gazeplug.study.report.charts import data_address
from gazeplug.study.report.heat import MARGIN

Picture = NDArray[np.uint8]

_SIDE, _THUMBNAIL = 480, 96  # pixels
_CANDIDATES = 9  # frames among which one is picked
_PATH = 6  # fixations
_DARK, _LIGHT, _ORANGE = (20, 20, 24), (255, 255, 255), (255, 170, 40)


class Heat(NamedTuple):
    """Seconds of fixation by place, and the picture to draw them on, if one was recorded."""

    seconds: Floats
    backdrop: Picture | None

    def total(self) -> float:
        return float(self.seconds.sum())


def summed(maps: Collection[Heat]) -> Heat:
    return Heat(np.sum([it.seconds for it in maps], 0), max(maps, key=Heat.total).backdrop)


def typical_frame(recording: Recording, views: Indices) -> Picture | None:
    """Of a few of `views`, the picture that is most like the others: their medoid."""
    if not len(views := np.intersect1d(views, recording.pictured)):
        return None
    pictures = _pictures(recording, np.unique(views[np.linspace(0, len(views) - 1, _CANDIDATES, dtype=int)]))
    small = np.array([_small(each) for each in pictures])
    return pictures[np.abs(small - small[:, None]).sum((1, 2, 3, 4)).argmin()]


def crops(recording: Recording, wanted: Iterable[tuple[int, int]]) -> dict[tuple[int, int], Picture]:
    """For each `(view, id)`, the object's bounding window with `MARGIN`, if the view has a picture."""
    ids: dict[int, list[int]] = {}
    for at, id in wanted:
        ids.setdefault(at, []).append(id)
    indices, found = np.intersect1d(list(ids), recording.pictured).astype(int).tolist(), {}
    for at, view in zip(indices, recording.views(indices, pictures=True), strict=True):
        assert view.picture is not None
        scale = np.divide(view.picture.shape[1::-1], view.layout.size)
        for id in ids[at]:
            low, high = view.grid.box[view.grid.ids.searchsorted(id)].reshape(2, 2) * scale
            corner, size = low - MARGIN * (high - low), (high - low) * (1 + 2 * MARGIN)
            width, height = _fitted(size[0] / size[1], _THUMBNAIL)
            step = size / (width, height)
            matrix = np.c_[np.diag(step), corner + step / 2 - 0.5]
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            found[at, id] = np.asarray(
                cv2.warpAffine(view.picture, matrix, (width, height), flags=flags), np.uint8
            )
    return found


def scan_path(recording: Recording, fixations: ObjectFixations, own: Indices) -> tuple[float, str] | None:
    """A run of the fixations `own`, over its middle frame. Gives its start in seconds, and the picture."""
    if not (len(own) and len(recording.pictured)):
        return None
    firsts = np.unique(np.linspace(0, max(len(own) - _PATH, 0), _CANDIDATES, dtype=int))
    runs = own[firsts[:, None] + np.arange(min(_PATH, len(own)))]
    views = fixations.views[fixations.frame[fixations.middle[runs[:, [0, runs.shape[1] // 2, -1]]]]]
    nearest = recording.pictured.take(recording.pictured.searchsorted(views), mode="clip")
    shown = [_pictures(recording, each) for each in nearest]
    stillest = int(np.argmin([np.ptp([_small(it) for it in each], axis=0).sum() for each in shown]))
    run, frame = runs[stillest], shown[stillest][1]
    size = _fitted(frame.shape[1] / frame.shape[0], _SIDE)
    picture = cv2.resize(frame, size, interpolation=cv2.INTER_CUBIC)
    points = (np.c_[fixations.x[run], fixations.y[run]].clip(0, 1) * size).round().astype(np.int32)
    for colour, width in ((_DARK, 4), (_LIGHT, 2)):
        cv2.polylines(picture, [points], False, colour, width, cv2.LINE_AA)
    for number, ((x, y), seconds) in enumerate(zip(points.tolist(), fixations.duration[run], strict=True), 1):
        radius = round(min(5 + 9 * seconds**0.5, 22))
        cv2.circle(picture, (x, y), radius + 1, _DARK, -1, cv2.LINE_AA)
        cv2.circle(picture, (x, y), radius, _ORANGE, -1, cv2.LINE_AA)
        cv2.putText(
            picture, str(number), (x - 4, y + 5), cv2.FONT_HERSHEY_SIMPLEX, 0.45, _DARK, 1, cv2.LINE_AA
        )
    return fixations.start.item(run[0]), jpeg(picture)


def heat_map(heat: Heat, aspect: float) -> str:
    """Blurred a little, and scaled to its own peak. The root keeps all but the peak from going dark."""
    blurred = cv2.GaussianBlur(heat.seconds, (0, 0), 1.2, borderType=cv2.BORDER_CONSTANT)
    size = _fitted(aspect, _SIDE)
    levels = cv2.resize(np.sqrt(blurred / (blurred.max() or 1)), size, interpolation=cv2.INTER_CUBIC).clip(
        0, 1
    )
    colours = cv2.applyColorMap((levels * 255).astype(np.uint8), cv2.COLORMAP_INFERNO)[..., ::-1]
    if heat.backdrop is None:
        return jpeg(colours)
    opacity = np.minimum(1.3 * levels, 0.75)[..., None]
    backdrop = cv2.resize(heat.backdrop, size, interpolation=cv2.INTER_CUBIC)
    return jpeg((colours * opacity + backdrop * (1 - opacity)).astype(np.uint8))


def jpeg(picture: np.ndarray) -> str:
    content = cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    return data_address("image/jpeg", content.tobytes())


def _pictures(recording: Recording, views: Indices) -> list[Picture]:
    return [view.picture for view in recording.views(views, pictures=True) if view.picture is not None]


def _small(picture: Picture) -> Floats:
    return cv2.resize(picture, (32, 18), interpolation=cv2.INTER_AREA).astype(float)


def _fitted(aspect: float, side: int) -> tuple[int, int]:
    return round(side * min(aspect, 1)) or 1, round(side / max(aspect, 1)) or 1
