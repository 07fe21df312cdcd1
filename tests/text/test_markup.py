import pyarrow as pa
import pytest

from dq.text.markup import without_markup


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("1/2&quot; &amp; 3/4&#34; CL&Eacute;", '1/2" & 3/4" CLÉ'),
        ("NUT&NBSP;M8", "NUT M8"),
        ('<p class="x"><b>NUT</b>M8</p>', "  NUT M8 "),
        ("NUT<BR/>M8", "NUT M8"),
    ],
)
def test_entities_become_signs_and_tags_spaces(text, plain):
    assert without_markup(pa.array([text, None])).to_pylist() == [plain, None]


@pytest.mark.parametrize("text", ["REV <B>", "R&D; <5 OHM, >2 W", "B&notes;", "<script>x</script>"])
def test_what_only_looks_like_markup_stays(text):
    assert without_markup(pa.array([text])).to_pylist() == [text]
