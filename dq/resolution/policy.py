"""What a user declares about matching. A store keeps its policy, so later operations need not repeat it."""

from typing import Any, Literal

from pydantic import model_validator

from dq.matching.declared_key import DeclaredKey
from dq.settings import Settings


class Survivor(Settings):
    """How a master chooses among its rows' values. Blanks never win, and ties go to the most senior row."""

    rule: Literal["parent", "most_common", "longest", "newest", "source_priority", "list"] = "parent"
    sources: list[str] = []
    delimiter: str = "; "

    @model_validator(mode="before")
    @classmethod
    def _bare_rule(cls, given: Any) -> Any:
        return {"rule": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _priority_has_sources(self) -> "Survivor":
        if (self.rule == "source_priority") != bool(self.sources):
            raise ValueError("`sources` goes with the rule source_priority, which needs it")
        return self


class Policy(Settings):
    match: list[str] | None = None
    key: DeclaredKey | None = None
    one_per_source: bool = False
    authority: list[str] = []
    part_numbers: list[str] = []
    survivorship: dict[str, Survivor] = {}
    rules: list[str] = []
    model: str | None = None

    @model_validator(mode="after")
    def _one_kind_of_key(self) -> "Policy":
        if self.match is not None and self.key is not None:
            raise ValueError("give `match` for an automatic key or `key` for a declared one, not both")
        if self.match == []:
            raise ValueError("`match` names no column")
        return self

    def scores_as(self, other: "Policy") -> bool:
        """Whether scores made under one policy hold under the other."""
        deciding = {"match", "key", "one_per_source", "rules", "model"}
        return self.model_dump(include=deciding) == other.model_dump(include=deciding)

    def updated(self, given: "Policy") -> "Policy":
        """With whatever `given` states outright."""
        stated = {name: getattr(given, name) for name in given.model_fields_set & set(Policy.model_fields)}
        if stated.get("match") or stated.get("key"):
            stated = {"match": None, "key": None} | stated
        return self.model_copy(update=stated)
