"""From rows of text to rows of terms, and from term counts to weights."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.counts import TermCounts
from dq.matching.descriptions import thinness
from dq.matching.descriptions.atoms import atomize
from dq.matching.descriptions.attributes import attribute_terms, identifying_only, reading_of
from dq.matching.descriptions.codes import codes_in
from dq.matching.descriptions.layout import Layout
from dq.matching.descriptions.lexicon import OPTIONAL, kind_of, lexicon
from dq.matching.descriptions.ragged import Ragged, bytes_of
from dq.matching.descriptions.written import digits_of
from dq.text.chunks import flat
from dq.text.hashing import Hashes, combine, hash_texts, mix
from dq.text.markup import without_markup
from dq.text.normalize import fold
from dq.text.values import to_dates, to_numbers

_RARITY_STEPS = 10  # rarity is inverse document frequency in tenths, to fit a byte
_BAGS = ("words", "grams", "details")
_LONGEST_BLANK = 16
_LONGEST_TEXT = 1000  # characters that a wide search reads; equality always reads the whole text


def prepare(layout: Layout, rows: pa.Table) -> pa.Table:
    standard = _unless_blank(flat(rows["standard_text"]))
    atoms = atomize(standard)
    fields = {column: _field(rows[column], kind) for column, kind in layout.others.items()}
    identified = np.zeros(len(rows), bool)
    for column in set(layout.of_kind("identifier")) & set(layout.about_the_item()):
        identified |= fields[column].is_valid().to_numpy(zero_copy_only=False)
    content = hash_texts(atoms.spelled)
    blank = (content == 0) & ~identified
    telling = [*layout.about_the_item(), *layout.of_kind("price", "date")]
    content = combine(content, *(hash_texts(fields[column].cast(pa.string())) for column in telling))
    written = without_markup(flat(rows[layout.description]).cast(pa.string()))
    sized = thinness.has_size(atoms.terms, written)
    vague = thinness.plainly_thin(atoms.terms, sized, rows["category"], layout.one_per_source)
    columns = {
        "content": np.where(blank, np.uint64(0), content),
        "thin": vague & ~identified,
        "vague": vague,  # thin but for an identifier
        "identified": identified,
        "sized": sized,
        "written": written,
        "digits": digits_of(written),
        "atoms": atoms.terms.to_arrow(),
        "spelled": atoms.spelled,
        "attributes": identifying_only(flat(rows["attributes"]), layout.identifying),
        "reading": reading_of(rows),
    }
    columns |= {layout.slot(column): values for column, values in fields.items()}
    return pa.table(columns | (_bags(layout, rows, written, standard) if layout.wide_search else {}))


def terms(prepared: pa.Table) -> Hashes:
    atoms = Ragged.from_arrow(prepared["atoms"])
    found = [mix(attribute_terms(prepared["attributes"]).values), thinness.sizeless_terms(prepared)]
    if "words" in prepared.column_names:  # a row's details include its words, and those its atoms
        found += [mix(Ragged.from_arrow(prepared[bag]).values) for bag in ("grams", "details")]
        found.append(hash_texts(flat(prepared["codes"]).flatten()))
    else:
        found.append(mix(Ragged.distinct(atoms.row, atoms.values, len(atoms)).values))
    return np.concatenate(found)


def weigh(layout: Layout, prepared: pa.Table, counts: TermCounts) -> pa.Table:
    if not layout.one_per_source:
        vague = prepared["vague"].to_numpy() | thinness.lacks_usual_size(prepared, counts)
        if not layout.wide_search and thinness.sizes_are_the_rule(counts):
            vague |= ~prepared["sized"].to_numpy()
        for name, values in (("vague", vague), ("thin", vague & ~prepared["identified"].to_numpy())):
            prepared = prepared.set_column(prepared.column_names.index(name), name, pa.array(values))
    if layout.wide_search:
        codes = flat(prepared["codes"])
        seen = np.minimum(counts.of(hash_texts(codes.flatten())), 255).astype(np.uint8)
        prepared = prepared.append_column("codes_seen", Ragged.from_lengths(codes.value_lengths(), seen).to_arrow())
    for bag in ("atoms", *_BAGS):
        if bag in prepared.column_names:
            found = Ragged.from_arrow(prepared[bag])
            rarity = np.ceil(counts.idf(mix(found.values)) * _RARITY_STEPS).astype(np.uint8)
            prepared = prepared.append_column(f"{bag}_rarity", found.holding(rarity).to_arrow())
    return prepared


def _unless_blank(texts: pa.Array) -> pa.Array:
    """Null for a placeholder, a status or a zero. Those are all short, and folding the rest would be slow."""
    short = pc.less_equal(pc.binary_length(texts), _LONGEST_BLANK).fill_null(False)
    folded = fold(texts.filter(short))
    empty = pc.or_(pc.is_in(folded, pa.array(lexicon().statuses)), pc.match_substring_regex(folded, r"^[0. ]*$"))
    return pc.replace_with_mask(texts, short, pc.if_else(empty, None, folded))


def _field(values: pa.ChunkedArray, kind: str) -> pa.Array:
    if kind in ("number", "price"):
        return pa.array(to_numbers(values), from_pandas=True)
    if kind == "date":
        return pc.coalesce(to_dates(values), fold(values))
    if kind == "text":
        said = atomize(_unless_blank(flat(values).cast(pa.string()))).terms
        return pa.array(said.total(mix(said.values)), mask=said.lengths == 0).cast(pa.string())
    squeezed = _without(fold(values), r"^0+|[^\pL\pM\pN]+" if kind == "identifier" else r"[^\pL\pM\pN]+")
    return pc.if_else(pc.equal(squeezed, ""), None, squeezed)


def _bags(layout: Layout, rows: pa.Table, written: pa.Array, standard: pa.Array) -> dict[str, pa.Array]:
    """Codes and character grams come from the text as written, since a parser may take a code for a quantity."""
    short = [_start(fold(rows[column])) for column in layout.of_kind("name", "category", "identifier")]
    details = _joined([_start(fold(rows[column])) for column in layout.of_kind("text")], len(rows))
    title = _joined([_start(fold(written)), *short], len(rows))
    plain = _without(pc.replace_substring_regex(title, r"[,;:()|\[\]]", " "), r"[^\pL\pM\pN ]+")
    words = atomize(_joined([standard, *short], len(rows))).terms
    detail_words = atomize(details).terms
    words, detail_words = (found.where(kind_of(found.values) != OPTIONAL) for found in (words, detail_words))
    return {
        "words": Ragged.distinct(words.row, words.values, len(rows)).to_arrow(),
        "grams": _grams(plain).to_arrow(),
        "details": Ragged.distinct(
            np.append(words.row, detail_words.row), np.append(words.values, detail_words.values), len(rows)
        ).to_arrow(),
        "codes": codes_in(plain),
        "squeezed": _joined([pc.replace_substring(plain, " ", ""), _without(details, r"[^\pL\pM\pN]+")], len(rows)),
    }


def _grams(plain: pa.Array) -> Ragged:
    """Every three bytes in a row that do not straddle two words."""
    text = bytes_of(pc.binary_join_element_wise(" ", plain, " ", ""))
    text = text.holding(text.values.astype(np.int32))
    middle = np.flatnonzero(text.values != ord(" "))
    grams = text.values[middle - 1] << 16 | text.values[middle] << 8 | text.values[middle + 1]
    return Ragged.distinct(text.row[middle], grams << 2 | 3, len(plain))


def _start(texts: pa.Array) -> pa.Array:
    return pc.utf8_slice_codeunits(texts, 0, _LONGEST_TEXT)


def _joined(texts: list[pa.Array], rows: int) -> pa.Array:
    return pc.binary_join_element_wise(pa.repeat("", rows), *(text.fill_null("") for text in texts), " ")


def _without(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.replace_substring_regex(texts, pattern, "")
