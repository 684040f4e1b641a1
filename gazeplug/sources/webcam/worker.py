"""The camera's process: `python -m gazeplug.sources.webcam.worker CAMERA MODELS`.

Orders come on standard input and reports go to standard output, a line of JSON each. It is a program of
its own because `multiprocessing` would run the game's script again on Windows and macOS.
"""

import itertools
import json
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing

import cv2

from gazeplug.core.errors import SourceError
from gazeplug.sources.webcam.camera import AwaitingPermissionError, pictures
from gazeplug.sources.webcam.models import DownloadError, find_models
from gazeplug.sources.webcam.processor import Message, PictureProcessor

_RETRY_CAMERA, _RETRY_DOWNLOAD = 1.0, 30.0


def main(camera: str, models: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game, which then closes this
    cv2.setNumThreads(1)
    # What a library prints must not get among the reports.
    reports = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # On Windows, loading a DLL waits for ever while another thread reads a pipe on standard input.
    incoming = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def send(message: Message) -> None:
        print(json.dumps(message), file=reports, flush=True)

    orders: queue.SimpleQueue[Message] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, orders), daemon=True).start()
    try:
        _serve(camera, models, orders, send)
    except Exception as error:  # the source shows this, and starts another process
        send({"crashed": f"{type(error).__name__}: {error}"})
    finally:
        os._exit(1)  # a usual exit would wait for the thread that reads orders


def _serve(
    camera: str, models: str, orders: "queue.SimpleQueue[Message]", send: Callable[[Message], None]
) -> None:
    processor = None
    while True:
        send({"opening": True})
        try:
            with closing(pictures(camera)) as stream:
                # The camera comes first, so that nothing is downloaded for a player who has none.
                first = next(stream)
                processor = processor or PictureProcessor(
                    find_models(models, lambda text: send({"notice": text}))
                )
                for stamp, picture in itertools.chain([first], stream):
                    while not orders.empty():
                        if answer := processor.handle(orders.get()):
                            send(answer)
                    send(processor.process(stamp, picture))
        except SourceError as error:
            send({"waiting" if isinstance(error, AwaitingPermissionError) else "failed": str(error)})
            time.sleep(_RETRY_DOWNLOAD if isinstance(error, DownloadError) else _RETRY_CAMERA)


def _listen(incoming: Iterable[bytes], orders: "queue.SimpleQueue[Message]") -> None:
    try:
        for line in incoming:
            orders.put(json.loads(line))
    finally:
        os._exit(0)  # the game has gone, however it went: let go of the camera


if __name__ == "__main__":
    main(*sys.argv[1:])
