import time
from functools import partial

import miniaudio
import numpy as np

from demo_game.engine.sound import Sound
from demo_game.engine.synth import RATE, effects


class Device:
    """Stands in for a sound card: the test pulls the frames."""

    running = True

    def __init__(self, *_):
        pass

    def start(self, mixer):
        Device.pull = lambda frames: np.frombuffer(mixer.send(frames), np.float32).reshape(frames, 2)

    def close(self):
        pass


def test_each_effect_is_audible_and_neither_clips_nor_clicks():
    for name, wave in effects().items():
        assert 0.1 < abs(wave).max() <= 1, name
        assert abs(wave[[0, -1]]).max() < 0.01, name


def test_the_laser_falls_in_pitch():
    start, end = (
        np.argmax(abs(np.fft.rfft(part, RATE))) for part in np.array_split(effects()["laser"], 6)[::5]
    )
    assert 1300 < start < 1900 and 260 < end < 400


def test_effects_are_mixed_panned_and_muted(monkeypatch):
    monkeypatch.setattr(miniaudio, "PlaybackDevice", Device)
    with Sound() as sound:
        sound.play("laser", pan=-1)
        left, right = abs(Device.pull(RATE)).max(axis=0)
        assert left > 0.1 > 1e-6 > right and not Device.pull(100).any()
        for _ in range(30):
            sound.play("explosion")
        assert 0.9 < abs(Device.pull(2000)).max() <= 1
        sound.muted = True
        assert not Device.pull(2000).any()


def test_miniaudio_itself_takes_the_mix(monkeypatch):
    null = partial(miniaudio.PlaybackDevice, backends=[miniaudio.Backend.NULL])
    monkeypatch.setattr(miniaudio, "PlaybackDevice", null)
    with Sound() as sound:
        for _ in range(2):
            sound.play("pop")
            deadline = time.monotonic() + 20
            while not sound._started.empty():
                assert time.monotonic() < deadline
                time.sleep(0.01)
        assert sound._device.running


def test_no_device_means_silence(monkeypatch, capfd):
    def absent(*_):
        raise miniaudio.MiniaudioError("failed to init device", -401)

    monkeypatch.setattr(miniaudio, "PlaybackDevice", absent)
    with Sound() as sound:
        sound.play("laser")
        assert sound._started.empty()
    assert capfd.readouterr() == ("", "")
