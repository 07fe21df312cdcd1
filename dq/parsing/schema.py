"""What a rule pack may say. docs/rule-packs.md explains each key."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from dq.settings import Settings


def _listed(given: Any) -> Any:
    return ([given] if given else []) if isinstance(given, str) else given


def _in_capitals(spelling: str) -> str:
    """As descriptions are. Only a small m before a capital stays: it tells mΩ from MΩ."""
    return "m" + spelling[1:].upper() if spelling[0] == "m" and spelling[1:2].isupper() else spelling.upper()


def _each_its_own_value(given: Any) -> Any:
    given = _listed(given)
    is_flat = isinstance(given, list) and all(isinstance(phrase, str) for phrase in given)
    return {phrase: [] for phrase in given} if is_flat else given


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Regex = Annotated[str, StringConstraints(min_length=1)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_listed)]
CategoryName = Annotated[Text, AfterValidator(str.upper)]
Scope = Annotated[tuple[CategoryName, ...], BeforeValidator(_listed)]
Spelling = Annotated[Text, AfterValidator(_in_capitals)]
AttributeName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
Size = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Hint(Settings):
    """Evidence for a category: one of `words`, with a word for each regex in `needs`."""

    words: Texts = ()
    needs: Texts = ()
    unless: Texts = ()
    or_alone: bool = False
    max_words: int | None = Field(default=None, gt=0)
    max_unknown_words: int | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not self.words and not self.needs:
            raise ValueError("a hint needs `words`, `needs` or both")
        return self


class Category(Settings):
    names: Texts = ()
    hints: tuple[Hint, ...] = ()
    exclusions: Texts = ()
    unless: Texts = ()
    active: bool = True


class Unit(Settings):
    """A standard symbol, its size in the base unit of its kind, and how many of it each spelling means."""

    kind: Text
    size: Size = 1
    mixed: bool = False
    spellings: dict[Spelling, Size] = Field(default_factory=dict)
    attached: dict[Spelling, Size] = Field(default_factory=dict)
    infix: dict[Spelling, Size] = Field(default_factory=dict)


class Rule(Settings):
    name: Text
    layer: int = 0
    active: bool = True
    scope: Scope | None = None
    pattern: Text | None = None
    words: Annotated[dict[Text, Texts], BeforeValidator(_each_its_own_value)] | None = None
    quantity: Text | None = None
    attribute: AttributeName | None = None
    set: dict[AttributeName, Text] = Field(default_factory=dict)
    when: dict[AttributeName, Texts] = Field(default_factory=dict)
    unless: dict[AttributeName, Texts] = Field(default_factory=dict)
    several: Literal["first", "skip", "join"] = "first"
    standard: str | None = None
    rewrites: AttributeName | None = None
    in_base: bool | None = None
    take: bool = True

    @property
    def outputs(self) -> dict[str, str]:
        """Each attribute's template. The first attribute is the rule's main one."""
        return ({self.attribute: "{value}"} if self.attribute else {}) | self.set

    @property
    def finders(self) -> list[str]:
        return [key for key in ("pattern", "words", "quantity") if getattr(self, key)]


class Example(Settings):
    """A description and what must be read in it. An empty value means that nothing may be."""

    text: Text
    expect: dict[str, str] = Field(min_length=1)


class Pack(Settings):
    scope: Scope = ()
    definitions: dict[AttributeName, Regex] = Field(default_factory=dict)
    categories: dict[CategoryName, Category] = Field(default_factory=dict)
    asides: Texts = ()
    labels: Texts = ()
    replacements: dict[Text, Texts] = Field(default_factory=dict)
    vocabulary: Texts = ()
    units: dict[Text, Unit] = Field(default_factory=dict)
    tables: dict[AttributeName, dict[Text, Text]] = Field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    identifying: tuple[AttributeName, ...] = ()
    not_identifying: tuple[AttributeName, ...] = ()
    lists: Texts = ()
    examples: tuple[Example, ...] = ()
