"""A file's bytes and text, a piece at a time."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from dq.errors import InputError
from dq.files.limits import MEGABYTE

PIECE_BYTES = 4 * MEGABYTE


def byte_pieces(path: Path) -> Iterator[bytes]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            while piece := file.read(PIECE_BYTES):
                yield piece
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file: {error}.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def utf8_pieces(path: Path, encoding: str) -> Iterator[bytes]:
    """The file's text as UTF-8, without a byte-order mark."""
    decoder = codecs.getincrementaldecoder(encoding)()
    wrong_encoding = (
        f"is not {encoding} text. Name the file's encoding with --encoding, such as windows-1252, utf-16 or utf-8."
    )
    line = 1
    try:
        for number, piece in enumerate(byte_pieces(path)):
            text = decoder.decode(piece)
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise InputError(
                    f"{path}, line {line}, holds a zero byte. Either that is a stray, or it {wrong_encoding}"
                )
            if number == 0 and text.startswith("ï»¿"):
                raise InputError(f"{path} starts with UTF-8's byte-order mark, so it {wrong_encoding}")
            utf8 = (text if number else text.removeprefix("\ufeff")).encode()
            line += utf8.count(b"\n")
            yield utf8
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(f"{path}, line {line}, {wrong_encoding}") from error
