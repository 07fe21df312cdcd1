"""A key that a user writes out: for each field, how to compare it and how much it weighs."""

from typing import Literal

from pydantic import Field, model_validator

from dq.settings import Settings

Method = Literal[
    "edit",
    "number",
    "date",
    "exact",
    "tokens",
    "attributes",
    "harmonic",
    "image_exact",
    "image_similar",
    "image_contains",
]
_RANGED = ("edit", "number", "date", "image_similar", "image_contains")


class KeyField(Settings):
    column: str
    method: Method
    weight: int = Field(default=5, ge=1, le=10)
    range: float | None = Field(default=None, ge=0, allow_inf_nan=False)

    @model_validator(mode="after")
    def _range_suits_method(self) -> "KeyField":
        if self.range is not None and self.method not in _RANGED:
            raise ValueError(f"the method {self.method} takes no range")
        if self.method == "edit" and self.range is not None and self.range % 1:
            raise ValueError("the range of an edit distance is a whole number")
        return self


class DeclaredKey(Settings):
    fields: list[KeyField] = Field(min_length=1)
    threshold: float = Field(default=0.85, gt=0, le=1)
    review_floor: float = Field(default=0.0, ge=0, le=1)
    window: int = Field(default=10, ge=1, le=200)
    least_compared: float = Field(default=0.5, ge=0, le=1)  # the share of the weight that a match must rest on
    attribute_veto: bool = True

    @model_validator(mode="after")
    def _consistent(self) -> "DeclaredKey":
        if self.review_floor > self.threshold:
            raise ValueError("review_floor is above the threshold")
        if len({field.column for field in self.fields if field.method == "attributes"}) > 1:
            raise ValueError("only one column can be compared by its attributes")
        return self
