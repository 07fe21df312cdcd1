"""Fellegi-Sunter weights (1969) with term frequencies (Winkler 1988), for fields that need not be independent.

Two rows may be one thing, or unrelated, or related: a household shares its surname and address, an album its artist
and year. Each relation names the fields that it shares, and those agree as they do in a match while the rest agree
by chance. A match has to be likelier than every other relation, so five address parts cannot outvote a name.
"""

import numpy as np
from numpy.typing import NDArray

from dq.matching.records.fields import STEPS_A_NAT, Field
from dq.matching.records.levels import Bytes, Level
from dq.settings import Settings

Floats = NDArray[np.float32]

LEVEL_NAMES = [level.name.lower() for level in Level]
_MOST_PRICE_WEIGHT = 1.0


class Odds(Settings):
    """How often a level occurs among matches (m) and among random pairs (u), and what labels added to its weight."""

    m: float
    u: float
    learned: float = 0.0


class Relation(Settings):
    differ: list[str]  # the columns that it does not share
    share: float  # of all pairs of rows
    same: bool = False  # whether it is a match, as for a person who has moved


class Model(Settings):
    levels: dict[str, dict[str, Odds]]
    relations: list[Relation]
    unforeseen: float  # the share of a relation that is not listed, for pairs that disagree in several fields
    trust: float = 1.0  # labels scale the log odds by this
    bias: float = 0.0  # and add this

    def table(self, fields: list[Field], part: str) -> NDArray[np.float64]:
        """`m`, `u` or `learned`, by field and level."""
        blank = Odds(m=1, u=1)
        return np.array(
            [[getattr(self.levels[field.column].get(name, blank), part) for name in LEVEL_NAMES] for field in fields]
        )

    def weights(self, fields: list[Field], levels: Bytes, rarities: Bytes) -> Floats:
        return field_weights(fields, self.table(fields, "m"), self.table(fields, "u"), levels, rarities)

    def learned(self, fields: list[Field], levels: Bytes) -> Floats:
        return np.take_along_axis(self.table(fields, "learned"), levels, axis=1).astype(np.float32)

    def unlabelled_log_odds(self, fields: list[Field], weights: Floats) -> Floats:
        same, apart = np.full(weights.shape[1], -np.inf, np.float32), np.zeros(weights.shape[1], np.float32)
        for relation in self.relations:
            logit = np.full(weights.shape[1], np.log(relation.share), np.float32)
            for field, weight in zip(fields, weights, strict=True):
                if field.column not in relation.differ:
                    logit += weight
            total = same if relation.same else apart
            total[:] = np.maximum(total, logit) + np.log1p(np.exp(-np.abs(total - logit)))
        several = (weights[[field.selective for field in fields]] < -1).sum(axis=0) >= 2
        unlisted = np.float32(np.log(self.unforeseen)) + np.maximum(weights, 0).sum(axis=0)
        return same - np.where(several, np.maximum(apart, unlisted), apart)

    def log_odds(self, fields: list[Field], levels: Bytes, rarities: Bytes) -> Floats:
        odds = self.unlabelled_log_odds(fields, self.weights(fields, levels, rarities))
        if self.trust == 1 and self.bias == 0:
            return odds
        return self.trust * odds + self.bias + self.learned(fields, levels).sum(axis=0)


def field_weights(
    fields: list[Field], m: NDArray[np.float64], u: NDArray[np.float64], levels: Bytes, rarities: Bytes
) -> Floats:
    """Natural log likelihood ratios, by field and pair."""
    rarity = np.arange(256) / STEPS_A_NAT
    weights = np.empty(levels.shape, np.float32)
    for number, field in enumerate(fields):
        # Nearly agreeing on a value says no more than agreeing on it would.
        table = np.minimum(np.log(m[number] / u[number])[:, None], rarity)
        table[Level.EQUAL] = np.maximum(np.log(m[number, Level.EQUAL]) + rarity, 0)
        table[Level.BLANK] = 0
        if field.kind == "price":
            table = table.clip(-_MOST_PRICE_WEIGHT, _MOST_PRICE_WEIGHT)
        weights[number] = table.ravel().take(levels[number].astype(np.uint16) << 8 | rarities[number])
    return weights
