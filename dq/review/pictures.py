"""A row's image, drawn again from its pixels, so that nothing else in a user's file reaches the browser."""

import io

from dq.errors import InputError
from dq.review.index import Index

_LONGEST_SIDE = 640


def picture(index: Index, row: int, column: str) -> bytes:
    """As PNG. A path is taken from the store, never from the request or from an edit that waits."""
    if column not in index.image_columns:
        raise InputError(f'"{column}" is not a column of images.')
    if column in index.text_columns:
        value = index.column(column)[row].as_py()
    else:
        stored = index.snapshot.rows([index.snapshot.layout.slot(column)], row_key=[int(index.keys[row])])
        value = stored[0][0].as_py()
    if not value:
        raise InputError("There is no image.")
    from dq.matching.image_decoding import Image, decode

    image, encoded = Image.fromarray(decode(value).pixels), io.BytesIO()
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()
