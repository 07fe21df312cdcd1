"""From a sample of raw rows to the fields, and to the passes and signature that suit them."""

from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import lowest_connected
from dq.matching.column_kinds import ColumnTraits
from dq.matching.records.blocking import MANY_ROWS, ByValues, ByWords, Pass, Sign
from dq.matching.records.fields import BYTE, HEAD_SHIFT, TAIL_SHIFT, USUAL_CHANCE, Field, read_field
from dq.matching.records.words import MOST_FIELDS
from dq.text.hashing import Hashes, combine
from dq.text.values import writes_day_first

_ENOUGH_ROWS = 20_000
_ASSUMED_PAIRS = 2000
_MOST_PASSES = 12


def draft_fields(sample: pa.Table, traits: dict[str, ColumnTraits]) -> tuple[list[Field], list[Hashes]]:
    """The fields, and the sample's codes for each."""
    fields, codes, principal = [], [], _principal(traits)
    for number, (column, found) in enumerate(traits.items()):
        texts = sample[column].take(np.arange(0, len(sample), len(sample) // _ENOUGH_ROWS + 1))
        wordy = found.kind in ("name", "text")
        length = pc.mean(pc.utf8_length(texts)).as_py() or 0
        field = Field(
            column=column,
            kind=found.kind,
            address=found.is_address,
            place=found.is_address or ("place" in found.hints and "birth" not in found.hints),
            incidental=_incidental(found),
            by_words=wordy and found.words >= (2.5 if found.is_address else 1.6) and number < MOST_FIELDS,
            principal=column == principal,
            day_first=found.kind == "date" and writes_day_first(texts),
            end_length=4 if found.kind == "date" else int(np.clip(round(length / 2), 2, 3 if wordy else 6)),
        )
        codes.append(read_field(field, texts)[1])
        chance = _chance(codes[-1], USUAL_CHANCE[found.kind]) if found.filled else 1.0
        fields.append(field.model_copy(update={"chance": float(f"{chance:.3g}")}))
    return fields, codes


def plan_blocking(fields: list[Field], codes: list[Hashes], total_rows: int) -> ByValues | ByWords:
    short = [field for field in fields if field.selective and not field.by_words]
    worded = [field for field in fields if field.by_words and not field.address]
    # In a large file the words of a short name are too common to lead a key.
    enough = 3 if total_rows > MANY_ROWS and all(field.kind == "name" for field in worded) else 5
    if worded and len(short) < enough:
        return ByWords(least_shared=0.4 if total_rows > MANY_ROWS else 0.2)
    ranked = sorted(range(len(fields)), key=lambda number: -_nats(fields[number]) * np.mean(codes[number] != 0))
    ranked = ranked[:_MOST_PASSES]
    group = dict(zip(ranked, _groups([codes[number] for number in ranked]), strict=True))
    leads = [number for number in ranked if fields[number].selective] or ranked
    # One field of each group goes first, since a town finds the same rows as its postcode.
    leads = sorted(
        leads, key=lambda number: sum(group[other] == group[number] for other in ranked[: ranked.index(number)])
    )
    uses = dict.fromkeys(ranked, 0)
    passes = []
    for lead in leads:
        others = [number for number in ranked if number != lead]
        others.sort(key=lambda n: (not fields[n].selective, group[n] == group[lead], uses[n], _order_merit(codes[n])))
        passes.append(Pass(field=lead, then=others[:3] or [lead]))
        uses.update({number: uses[number] + 2 - place for place, number in enumerate(others[:2])})
    signs = [Sign(field=n, nats=_sign_nats(fields[n], codes[n]), group=group[n]) for n in ranked[:8]]
    everything = sum(max(sign.nats[2] for sign in signs if sign.group == each) for each in {s.group for s in signs})
    needed = np.log(max(total_rows, 1)) - (2 if total_rows > MANY_ROWS else 6)
    least = min(needed, everything / 2) if total_rows > 100 else -20
    return ByValues(passes=passes, signs=signs, least_nats=round(float(least), 2))


def _principal(traits: dict[str, ColumnTraits]) -> str:
    """The column headed as a given name, title or name, or else the first that could be one."""

    def claim(column: str) -> tuple[bool, ...]:
        found = traits[column]
        named = found.kind in ("name", "text") and not found.is_address
        hints = found.hints if named else frozenset()
        headed = "name" in hints or ("title" in hints and found.words > 1.5)  # and not Mr or Ms
        return named, "given" in hints, "family" not in hints, headed, found.kind != "category"

    return max(traits, key=claim)


def _incidental(found: ColumnTraits) -> bool | None:
    if found.kind == "name" or "birth" in found.hints:
        return False
    return True if found.kind == "date" and "stamp" in found.hints else None


def _nats(field: Field) -> float:
    return float(-np.log(field.chance))


def _agreeing(values: Hashes) -> tuple[float, float]:
    """How many pairs of filled values agree, and out of how many."""
    counts = np.unique(values[values != 0], return_counts=True)[1].astype(np.float64)
    return (counts * (counts - 1)).sum() / 2, counts.sum() * (counts.sum() - 1) / 2


def _chance(values: Hashes, usual: float) -> float:
    agreeing, pairs = _agreeing(values)
    return (agreeing + _ASSUMED_PAIRS * usual) / (pairs + _ASSUMED_PAIRS)


def _order_merit(codes: Hashes) -> float:
    """Lower is better: values that begin differently, and few blanks."""
    return _chance(codes >> HEAD_SHIFT, 0.01) + 0.2 * float(np.mean(codes == 0))


def _sign_nats(field: Field, codes: Hashes) -> tuple[float, float, float]:
    head, tail = codes >> HEAD_SHIFT & BYTE, codes >> TAIL_SHIFT & BYTE
    usual = USUAL_CHANCE[field.kind]
    first, second, both = (
        round(-np.log(_chance(part, usual)), 2) for part in (head, tail, head << np.uint64(8) | tail)
    )
    return float(first), float(second), float(both)


def _groups(codes: list[Hashes]) -> list[int]:
    """Fields that agree together far more often than chance and duplicates explain."""
    couples = list(combinations(range(len(codes)), 2))
    alone = [_chance(code, 0) for code in codes]
    joint = [
        _chance(np.where((codes[a] != 0) & (codes[b] != 0), combine(codes[a], codes[b]), 0), 0) for a, b in couples
    ]
    by_chance = np.array([alone[a] * alone[b] for a, b in couples])
    duplicates = np.median(np.maximum(joint - by_chance, 0)) if couples else 0
    tied = [
        (a, b)
        for (a, b), together, expected in zip(couples, joint, by_chance, strict=True)
        if together > 5 * (expected + duplicates)
        and together > 0.2 * min(alone[a], alone[b]) > 0.02 * max(alone[a], alone[b])
    ]
    left, right = np.array(tied, np.intp).reshape(-1, 2).T
    return lowest_connected(len(codes), left, right).tolist()
