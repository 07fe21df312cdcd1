"""What a user can say about how a file is to be read."""

from dataclasses import dataclass

from dq.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    encoding: str = "utf-8"
    separator: str | None = None  # one character; found from the first lines when None
    sheet: str | None = None  # a name, or a number from 1
    header_row: int | None = None  # a row number from 1, or 0 for a file with no header; found when None
    record: str | None = None  # the XML element or JSON key that holds the rows
    input_format: str | None = None  # such as "csv", for a file whose name does not say

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(f'--encoding "{self.encoding}" is unknown. Try utf-8, windows-1252 or utf-16.') from None
        if self.separator in ("tab", "\\t"):
            object.__setattr__(self, "separator", "\t")
        if self.separator is not None and (
            len(self.separator) != 1 or not self.separator.isascii() or self.separator in '"\r\n\0'
        ):
            raise InputError(f'--separator must be one ASCII character such as ";", or "tab", not {self.separator!r}.')
        if self.header_row is not None and self.header_row < 0:
            raise InputError("--header-row counts from 1; 0 means that the file has no header.")


DEFAULTS = ReadOptions()
