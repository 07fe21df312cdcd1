"""What the compared pairs say about the data, with no labels."""

import numpy as np

from dq.matching.arrays import order_by, run_starts
from dq.matching.descriptions import verdicts
from dq.matching.descriptions.attributes import ENOUGH_ATTRIBUTES
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.descriptions.listings import standing
from dq.matching.descriptions.signs import SPAN
from dq.matching.matcher import Sample, Scores

_FEWEST_PAIRS = 40  # with fewer best pairs nothing can be told, and the strict rules hold
_CLOSE = 0.5
_REWORDED_SHARE = 0.18
_PARSED_ALIKE_SHARE = 0.45
_QUEUE_SHARE = 0.12
_REVIEW_FLOORS = 0.02, 0.7
_USUAL_STANDING = 0.5
_STANDING_AMONG_MANY = 0.45
_AT_EVEN_ODDS = 0.09
_LEAST_STANDING = 0.35
_FALSE_SHARES = 0.05, 0.99
_FEWEST_COPIES = 20


def are_listings(layout: Layout, evidence: Evidence) -> bool:
    """Whether a row's nearest text is often a rewording, as among shops. In a catalogue it is mostly a sibling."""
    if not layout.wide_search:
        return False
    copies = verdicts.equivalent(evidence)
    siblings = verdicts.contradictory(evidence) | verdicts.variants(evidence)
    siblings |= (evidence["code_sibling"] > 0) | (evidence["fewer_numbers"] > 0)
    unshared = np.where(siblings | copies, 0, evidence["more_unshared"])

    # Nearest by letters alone: the similarity itself holds siblings back, and so would hide them.
    close = np.flatnonzero((evidence["grams_cosine"] > _CLOSE) & ~copies)
    rows, close = np.append(evidence["left"][close], evidence["right"][close]), np.tile(close, 2)
    order = order_by(rows, -evidence["grams_cosine"][close], -unshared[close])
    nearest = close[order[run_starts(rows[order])]]
    if len(nearest) >= 2 * _FEWEST_PAIRS and (unshared[nearest] >= 3).mean() >= _REWORDED_SHARE:
        return True

    # Two catalogues of one trade may word nothing alike, and yet agree in all that the rule packs read.
    best = (evidence["left_rank"] == 0) & (evidence["right_rank"] == 0) & ~evidence["veto"]
    parsed_alike = (best & (evidence["attributes_agreed"] >= ENOUGH_ATTRIBUTES) & (unshared >= 2)).sum()
    return bool(layout.one_per_source and parsed_alike >= max(_FEWEST_PAIRS, _PARSED_ALIKE_SHARE * best.sum()))


def match_from(layout: Layout, evidence: Evidence, sample: Sample) -> float:
    """The standing that makes a match: the more pairs of unmatched rows there are to each match, the higher.

    The number of matches is estimated by target and decoy (Elias and Gygi 2007; Storey 2002).
    A decoy is a row's runner-up, scored as if the winner were absent: just what a row with no match looks like.
    """
    if not layout.one_per_source:
        return _STANDING_AMONG_MANY
    similarity, left, right = evidence["similarity"], evidence["left_rival"], evidence["right_rival"]
    left_rank, right_rank = evidence["left_rank"], evidence["right_rank"]
    possible = ~evidence["veto"]
    targets = standing(layout, similarity, left, right)[possible & (left_rank == 0) & (right_rank == 0)]
    decoys = np.append(
        standing(layout, similarity, evidence["left_next"], right)[possible & (left_rank == 1) & (right_rank == 0)],
        standing(layout, similarity, left, evidence["right_next"])[possible & (left_rank == 0) & (right_rank == 1)],
    )
    if len(decoys) < _FEWEST_PAIRS / 2:
        return _USUAL_STANDING
    # Half of the false targets lie under the decoys' median, and hardly any true ones do.
    false_share = np.clip(2 * (targets < np.median(decoys)).mean(), *_FALSE_SHARES)
    matches = max(len(targets) * (1 - false_share) * sample.total_pairs / len(similarity), 1)
    sizes = np.array(sample.source_sizes, float)
    free = np.maximum(sizes - matches, 1) if len(sizes) == 2 else sizes
    odds_against = max((free.sum() ** 2 - (free**2).sum()) / 2 / matches, 1)
    return round(float(max(_AT_EVEN_ODDS + np.log(odds_against) / SPAN, _LEAST_STANDING)), 3)


def review_floor(evidence: Evidence, scores: Scores, sample: Sample) -> float:
    """As low as keeps the queue to about an eighth of the rows."""
    ends = np.stack([evidence["left"], evidence["right"]])
    matched = np.isin(ends, ends[:, scores >= verdicts.THRESHOLD])
    between_two = sample.one_per_source and len(sample.source_sizes) == 2
    still_open = ~(matched.any(axis=0) if between_two else matched.all(axis=0))
    rows, scores = ends[:, still_open].ravel(), np.tile(scores[still_open], 2)
    order = order_by(rows, -scores)
    best = np.sort(scores[order[run_starts(rows[order])]])[::-1]
    # Only one row of a pair asks, but it may be the one that has more such pairs.
    room = int(1.25 * _QUEUE_SHARE * sample.total_rows * ends.shape[1] / max(sample.total_pairs, 1))
    return round(float(np.clip(best[room] if room < len(best) else 0, *_REVIEW_FLOORS)), 3)


def decisive_columns(layout: Layout, evidence: Evidence) -> list[str]:
    """The columns whose disagreement should stop a merge.

    An identifier that copies never share is each seller's own. A size or colour that they never share is not: it is
    what tells them apart.
    """
    copies = verdicts.equivalent(evidence) & ~evidence["thin"]

    def is_sellers_own(column: str) -> bool:
        agreed = evidence[layout.slot(column)][copies]
        agreed = agreed[~np.isnan(agreed)]
        return layout.others[column] == "identifier" and len(agreed) >= _FEWEST_COPIES and agreed.mean() < 0.05

    return [column for column in layout.about_the_item() if not is_sellers_own(column)]
