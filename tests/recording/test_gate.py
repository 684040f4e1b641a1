"""A recording holds no gaze from before `record()`."""

from time import perf_counter

import numpy as np
import pytest

import gazeplug as gp

FRAME = np.zeros((90, 160, 3), np.uint8)
EARLIER, LATER = 20.0, 120.0


@pytest.mark.parametrize("own_clock", [False, True])
@pytest.mark.parametrize("same_hook", [False, True])
def test_an_earlier_players_gaze_is_not_recorded(tmp_path, own_clock, same_hook):
    source, ticks = gp.PushSource(), iter(np.arange(100) / 60)

    def play(hook, x, frames):
        for _ in range(frames):
            time = next(ticks) if own_clock else None
            if x:
                source.push(x, 45, time)
            hook.update(FRAME, time=time)
        return time if own_clock else perf_counter()

    with gp.GazeHook(source, blocking=True) as first, gp.GazeHook(source, blocking=True) as second:
        hook, ended = first if same_hook else second, play(first, EARLIER, 10)
        source.push(EARLIER, 45, ended)  # not yet read by any hook
        with hook.record(tmp_path / "later.gaze"):
            if same_hook or not own_clock:
                source.push(EARLIER, 45, ended - 0.001)  # held up on its way
            play(hook, None, 2)
            play(hook, LATER, 5)
    with gp.Recording(tmp_path / "later.gaze") as recording:
        assert recording.gaze.x.tolist() == [LATER] * 5
        raw = recording.focus["raw"][:, 0]
        assert np.isnan(raw[:2]).all() and (raw[2:] == LATER).all()
