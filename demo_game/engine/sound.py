"""Mixes sound effects and plays them through miniaudio."""

import contextlib
import os
import queue
import sys
from collections.abc import Generator, Iterator
from typing import Self

import numpy as np

from demo_game.engine.synth import RATE, Wave, effects

_BUFFER_MS = 40  # longer than a frame, because the mixer shares the GIL with the game
_VOLUME = 0.45


class Sound:
    """Silent until it is entered with `with`, and also then if there is no audio device."""

    def __init__(self) -> None:
        self.muted = False
        self._device = None
        self._started: queue.SimpleQueue[Wave] = queue.SimpleQueue()

    def play(self, name: str, pan: float = 0.0, gain: float = 1.0) -> None:
        """Start one of `synth.effects`. `pan` runs from -1, left, to 1."""
        wave = effects()[name]
        if self._device and self._device.running and not self.muted:
            angle = (np.clip(pan, -1, 1) + 1) * np.pi / 4  # constant-power panning
            self._started.put(np.outer(wave, (gain * np.cos(angle), gain * np.sin(angle))))

    def mix(self) -> Generator[bytes, int, None]:
        """miniaudio's callback: it is sent a number of frames, and yields them as stereo float32."""
        voices: list[Wave] = []
        frames = yield b""
        while True:
            voices += [self._started.get() for _ in range(self._started.qsize())]
            block = np.zeros((frames, 2))
            for voice in () if self.muted else voices:
                block[: len(voice)] += voice[:frames]
            voices = [voice[frames:] for voice in voices if len(voice) > frames]
            frames = yield np.tanh(_VOLUME * block).astype(np.float32).tobytes()  # soft clipping

    def __enter__(self) -> Self:
        import miniaudio

        mixer = self.mix()
        next(mixer)
        with contextlib.suppress(miniaudio.MiniaudioError), _alsa_silenced():
            device = miniaudio.PlaybackDevice(miniaudio.SampleFormat.FLOAT32, 2, RATE, _BUFFER_MS)
            device.start(mixer)
            self._device = device
        return self

    def __exit__(self, *_: object) -> None:
        if self._device:
            self._device.close()


@contextlib.contextmanager
def _alsa_silenced() -> Iterator[None]:
    """Without a sound card, ALSA's C library writes dozens of lines to standard error."""
    with contextlib.ExitStack() as stack:
        if sys.platform == "linux":
            saved = os.dup(2)
            stack.callback(os.close, saved)
            stack.callback(os.dup2, saved, 2)
            os.dup2(stack.enter_context(open(os.devnull, "w")).fileno(), 2)
        yield
