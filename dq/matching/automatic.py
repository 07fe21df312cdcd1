"""The automatic key's first step: which model suits these columns."""

import pyarrow as pa

from dq.matching.column_kinds import ColumnTraits, column_traits
from dq.matching.matcher import Matcher


def draft_matcher(
    sample: pa.Table, columns: list[str], identifying: frozenset[str], total_rows: int, one_per_source: bool = False
) -> Matcher:
    """An uncalibrated matcher for `columns`, from a random sample of raw rows."""
    traits = {column: column_traits(column, sample[column]) for column in columns}
    kinds: dict[str, str] = {column: found.kind for column, found in traits.items()}
    if (description := goods_column(traits)) is not None:
        from dq.matching.descriptions.matcher import DescriptionMatcher

        return DescriptionMatcher.draft(sample, kinds | {description: "text"}, identifying, total_rows, one_per_source)

    if len(columns) == 1:
        from dq.matching.names.matcher import NameMatcher

        return NameMatcher.draft(columns[0], sample[columns[0]])

    from dq.matching.records.matcher import RecordMatcher

    return RecordMatcher.draft(sample, traits, total_rows)


def goods_column(traits: dict[str, ColumnTraits]) -> str | None:
    """The column that describes a product, if the rows are products rather than people, firms or works.

    In doubt the answer is a product, since that model is the stricter: it keeps variants apart.
    """
    filled = {column: found for column, found in traits.items() if found.filled}
    if len(filled) <= 1:
        column, found = next(iter((filled or traits).items()))
        # Hundreds of product names would hold some sizes or codes.
        plain_names = (
            "name" in found.hints and found.kind == "name" and found.filled >= 200 and found.specifications < 0.05
        )
        return None if plain_names or _names_a_party(found) else column
    kinds = [found.kind for found in filled.values()]
    wordy = {column: found for column, found in filled.items() if found.kind in ("text", "name")}
    worded = wordy | {
        column: found
        for column, found in filled.items()
        if found.kind in ("category", "identifier") and found.words > 1
        if "goods" in found.hints or (not wordy and found.words >= 3 and found.specifications >= 0.35)
    }
    candidates = {column: found for column, found in worded.items() if not _names_a_party(found)}
    if not candidates:
        return None
    best = max(candidates, key=lambda column: _goods_evidence(candidates[column]))
    found = candidates[best]
    has_address = any(other.is_address for other in filled.values())
    if found.specifications >= 0.35 and found.words >= 2 and not has_address:
        return best
    if has_address or found.words < max(other.words for other in worded.values()) / 8:
        return None
    if "goods" in found.hints and (len(wordy) <= 2 or found.specifications >= 0.15):
        return best
    if "price" in kinds and len(wordy) <= 3 and "date" not in kinds and found.words >= 2.6:
        return best
    alone = len(worded) == 1 and "date" not in kinds
    return best if alone and ("name" not in found.hints or found.kind == "text") else None


def _goods_evidence(found: ColumnTraits) -> float:
    return found.specifications + 0.2 * ("goods" in found.hints) + min(found.words, 8) / 16


def _names_a_party(found: ColumnTraits) -> bool:
    """Whether the values are people, organisations or places."""
    if found.is_address:
        return found.specifications < 0.5
    if found.specifications >= 0.2 or "goods" in found.hints:
        return False
    return found.organisations >= 0.3 or ("party" in found.hints and found.kind in ("name", "text"))
