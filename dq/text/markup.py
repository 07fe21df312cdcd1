"""Text exported from a web shop, without its HTML."""

import html
import re
from html.entities import html5

import pyarrow as pa
import pyarrow.compute as pc

_TAGS = "a|b|br|div|em|font|h[1-6]|i|li|ol|p|span|strong|sub|sup|u|ul"
_ENTITY = r"&#?[A-Za-z0-9]{2,8};"
# `REV <B>` is no markup. Text that is has a closing tag or a line break.
_SURE_TAG = rf"(?i:</(?:{_TAGS})>|<br ?/?>)"
_TAG = re.compile(rf"</?(?:{_TAGS})(?: +[\w-]+=[^<>]*)? ?/?>", re.IGNORECASE)


def without_markup(texts: pa.Array) -> pa.Array:
    """Tags become spaces, and `&quot;` or `&#233;` the sign that it stands for."""
    marked = pc.match_substring_regex(texts, f"{_ENTITY}|{_SURE_TAG}").fill_null(False)
    if not marked.true_count:
        return texts
    return pc.replace_with_mask(texts, marked, pa.array(map(_plain, texts.filter(marked).to_pylist()), texts.type))


def _plain(text: str) -> str:
    return re.sub(_ENTITY, _sign, _TAG.sub(" ", text) if re.search(_SURE_TAG, text) else text)


def _sign(entity: re.Match[str]) -> str:
    """By whole name, since html.unescape reads `&notes;` as `¬es;`. An ERP may have put all in upper case."""
    name = entity[0][1:]
    sign = html.unescape(entity[0]) if name[0] == "#" else html5.get(name, html5.get(name.lower(), entity[0]))
    return sign.replace("\xa0", " ")
