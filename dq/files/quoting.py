"""Cutting CSV text into blocks of whole rows whose quotes are sound.

Arrow's reader lets an unclosed quote swallow the rest of a file, and drops quotes that it does not expect.
So each block is first matched against the grammar, which RE2 does in one pass.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

import re2

from dq.errors import InputError
from dq.files.limits import MEGABYTE, ROW_BYTES


def count_lines(text: bytes) -> int:
    return text.count(b"\n") + (text.count(b"\r") - text.count(b"\r\n") if b"\r" in text else 0)


def sound_blocks(pieces: Iterable[bytes], separator: str, place: object) -> Iterator[tuple[int, bytes]]:
    """Blocks that end where a row ends, each with the number of its first line."""
    grammar = _grammar(separator)
    line, pending = 1, b""
    for piece in chain(pieces, [None]):
        text = pending + (b"\n" if piece is None else piece)
        # A last \r may be half of a \r\n.
        end = max(text.rfind(b"\n"), text.rfind(b"\r", 0, -1)) + 1
        block, used = grammar.sound_rows(text[:end])
        if block and (pending or piece is not None):
            yield line, block
        line += count_lines(block)
        pending = text[used:]
        if used < end and not grammar.unfinished_row.fullmatch(text[used:end]):
            raise InputError(
                f"{place}, line {line}, has a quoted value that is not closed where it ends. "
                'Close it, and write a quote inside it twice: "1/2"" BOLT".'
            )
        if used < end and (piece is None or len(pending) > ROW_BYTES):
            raise InputError(f'{place}, line {line}, opens a quote (") that is never closed. Close or remove it.')
        if len(pending) > ROW_BYTES:
            raise InputError(f"{place}, line {line}, is longer than {ROW_BYTES // MEGABYTE} MB, which is the limit.")


class _Grammar:
    def __init__(self, separator: str) -> None:
        gap = rb"\x%02x" % ord(separator)
        pad = b"" if separator == " " else b" *"
        inside = rb'(?:[^"]|"")*'
        rest = rb"[^%s\r\n]*" % gap
        # An inch mark is plain text anywhere but at the start of a value.
        bare = rb'%s(?:[^" %s\r\n]%s)?' % (pad, gap, rest)
        field = rb'(?:"%s"|%s)' % (inside, bare)
        # What people type, and has one meaning: spaces around a quoted value, and `"HEAVY" DUTY BOLT`.
        spaced = rb'%s"(%s)"%s' % (pad, inside, pad)
        quoted_word = rb'%s"[^"%s\r\n]+"(?:[^"%s\r\n]%s)?[^" %s\r\n]%s' % (pad, gap, gap, rest, gap, pad)
        typed = rb"(?:%s|%s|%s)" % (spaced, quoted_word, bare)
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        options.never_capture = True
        options.longest_match = True
        self._strict_rows = re2.compile(rb"(?:%s(?:%s%s)*[\r\n])*" % (field, gap, field), options)
        self._typed_rows = re2.compile(rb"(?:%s(?:%s%s)*[\r\n])*" % (typed, gap, typed), options)
        self.unfinished_row = re2.compile(rb'(?:%s%s)*%s"%s' % (typed, gap, pad, inside), options)
        self._value = re.compile(rb'(?:%s"((?:[^"]++|"")*+)"%s|(%s))([%s\r\n])' % (pad, pad, rest, gap))

    def sound_rows(self, text: bytes) -> tuple[bytes, int]:
        """The leading whole rows of `text`, quoted by the book, and how many bytes of `text` they took."""
        if b'"' not in text:
            return text, len(text)
        strict = self._strict_rows.match(text).end()
        typed = self._typed_rows.match(text, strict).end()
        return text[:strict] + self._value.sub(_requoted, text[strict:typed]), typed


_grammar = cache(_Grammar)


def _requoted(found: re.Match[bytes]) -> bytes:
    quoted, bare, ending = found.groups()
    if quoted is None and b'"' not in bare:
        return found[0]
    return b'"%s"%s' % (bare.replace(b'"', b'""') if quoted is None else quoted, ending)
