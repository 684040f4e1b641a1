"""A ring of pixel buffers and fences, through which small targets reach the CPU without a stall."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device, Target

SLOTS = 4
"""Enough for a GPU that is three frames behind. One that is slower makes the hook skip frames."""
_FOREVER_NS = 2**63


class Part(NamedTuple):
    """A target, and the array that will receive its textures' texels, one texture after another."""

    target: Target
    array: np.ndarray


class Ring:
    def __init__(self, device: Device) -> None:
        self._gl = device.gl
        self._free = [(device.make("Buffers"), 0) for _ in range(SLOTS)]
        self._flying: deque[tuple[int, tuple[int, int], list[np.ndarray], Any]] = deque()

    @property
    def full(self) -> bool:
        return not self._free

    @property
    def busy(self) -> bool:
        return bool(self._flying)

    def start(self, parts: list[Part], label: object) -> None:
        """Begin to copy each target into its array. `finished` gives `label` back once they are filled."""
        gl = self._gl
        buffer, capacity = self._free.pop()
        gl.BindBuffer(GL.PIXEL_PACK_BUFFER, buffer)
        needed = sum(array.nbytes for _, array in parts)
        if needed > capacity:
            capacity = needed
            gl.BufferData(GL.PIXEL_PACK_BUFFER, capacity, None, GL.STREAM_READ)
        offset = 0
        for target, array in parts:
            gl.BindFramebuffer(GL.READ_FRAMEBUFFER, target.framebuffer)
            outputs = len(target.textures)
            for output in range(outputs):
                gl.ReadBuffer(GL.COLOR_ATTACHMENT0 + output)
                gl.ReadPixels(0, 0, *target.size, *target.transfer, offset)
                offset += array.nbytes // outputs
        fence = gl.FenceSync(GL.SYNC_GPU_COMMANDS_COMPLETE, 0)
        self._flying.append((fence, (buffer, capacity), [array for _, array in parts], label))

    def finished(self, wait: bool) -> list[Any]:
        """The labels of the copies that have arrived, oldest first. Only with `wait` can this block."""
        gl = self._gl
        labels = []
        while self._flying:
            fence, (buffer, _), arrays, label = self._flying[0]
            timeout = _FOREVER_NS if wait else 0
            if gl.ClientWaitSync(fence, GL.SYNC_FLUSH_COMMANDS_BIT, timeout) == GL.TIMEOUT_EXPIRED:
                break
            bound = gl.get(GL.PIXEL_PACK_BUFFER_BINDING)
            gl.BindBuffer(GL.PIXEL_PACK_BUFFER, buffer)
            offset = 0
            for array in arrays:
                gl.GetBufferSubData(GL.PIXEL_PACK_BUFFER, offset, array.nbytes, array.ctypes.data)
                offset += array.nbytes
            gl.BindBuffer(GL.PIXEL_PACK_BUFFER, bound)
            self._retire()
            labels.append(label)
        return labels

    def abandon(self) -> None:
        """Drop the copies that are under way."""
        while self._flying:
            self._retire()

    def _retire(self) -> None:
        fence, slot, _, _ = self._flying.popleft()
        self._gl.DeleteSync(fence)
        self._free.append(slot)
