"""Reads a text file, gzipped or not, by lines and then in blocks, so that it never lies in memory whole."""

import codecs
import gzip
import io
import itertools
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from gazeplug.core.errors import FileError
from gazeplug.recording.format import is_recording

BLOCK = 1 << 22
LONGEST_LINE = 1 << 18
LONGEST_QUOTE = 500
NOT_UTF_8 = (
    "Give the file's encoding with --encoding (encoding= in Python): cp1252 for Windows in Western Europe "
    "and America, or utf-16. Or save it as UTF-8."
)


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Text:
    """The lines above a table come decoded. Its rows stay bytes: decoding costs as much as parsing them."""

    def __init__(self, file: Readable) -> None:
        self._blocks = _whole_lines(file)
        self._block = io.BytesIO()
        self._line = b""

    def line(self) -> str:
        """The next line; empty at the end of the file."""
        self._line = self._block.readline()
        if not self._line:
            self._block = io.BytesIO(next(self._blocks, b""))
            self._line = self._block.readline()
        _check_length(self._line)
        # Text that is not used, such as a title, may be in any encoding.
        return self._line.decode("utf-8-sig", "replace")

    def peek(self, count: int) -> list[str]:
        """Up to `count` of the next lines, which stay unread."""
        place = self._block.tell()
        lines = [line.decode("utf-8", "replace") for line in itertools.islice(self._block, count)]
        self._block.seek(place)
        return lines

    def unread(self) -> None:
        """Put the last line back."""
        self._block.seek(-len(self._line), io.SEEK_CUR)

    def blocks(self) -> Iterator[bytes]:
        """The rest of the file, in blocks of whole lines."""
        yield self._block.read()
        yield from self._blocks


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[Text]:
    """Open `path`. Whatever goes wrong in the block is a `FileError` that names it."""
    if is_recording(path):
        raise FileError(
            f"{path} is a gazeplug recording. Give a file that a tracker's own software exported; "
            "for a recording's gaze as a table, run gazeplug tables with --gaze."
        )
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield Text(codecs.EncodedFile(file, "utf-8", encoding) if encoding else file)
    except UnicodeError as error:
        raise FileError(f"{path} is not {encoding} text ({error}). Give another --encoding.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(f"{path} cannot be read: {reason}. Check the name, or copy it again.") from error
    except FileError as error:
        raise FileError(f"{path}: {error}") from None


def _whole_lines(file: Readable) -> Iterator[bytes]:
    rest = b""
    while more := file.read(BLOCK):
        if b"\n" not in more:  # a Mac's spreadsheet ends lines with a carriage return
            more = more.replace(b"\r", b"\n")
        end = more.rfind(b"\n") + 1
        block, rest = b"".join((rest, memoryview(more)[:end])), more[end:]
        quote = block.rfind(b'"', -LONGEST_QUOTE)
        if not end:
            block, rest = b"", block + rest
        elif quote >= 0 and block.count(b'"') % 2:  # the last line break may lie in a quoted cell
            end = block.rfind(b"\n", 0, quote) + 1
            block, rest = block[:end], block[end:] + rest
        _check_length(rest)
        if block:
            yield block
    if rest:
        yield rest


def _check_length(line: bytes) -> None:
    if len(line) > LONGEST_LINE:
        raise FileError(f"a line is over {LONGEST_LINE:,} characters long, so it is not an export of gaze.")
