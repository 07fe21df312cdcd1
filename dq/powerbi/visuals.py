"""A report's visuals, and the query that asks for one's rows."""

import json
from dataclasses import dataclass, field
from typing import Any

from dq.errors import DqError

MOST_ROWS_A_PAGE = 30_000


@dataclass(frozen=True)
class Visual:
    number: int
    page: str
    title: str
    kind: str
    columns: list[str]
    query: dict[str, Any] = field(repr=False)
    filters: list[dict[str, Any]] = field(repr=False)


def list_visuals(exploration: dict[str, Any]) -> list[Visual]:
    """The visuals that show data, numbered from 1. Text boxes, images and shapes have no query."""
    visuals: list[Visual] = []
    for section in sorted(exploration["sections"], key=lambda section: section.get("ordinal", 0)):
        for container in section.get("visualContainers", []):
            visual = _embedded(container.get("config"), {}).get("singleVisual", {})
            if not (query := visual.get("prototypeQuery", {})).get("Select"):
                continue
            levels = (exploration, section, container)
            visuals.append(
                Visual(
                    number=len(visuals) + 1,
                    page=str(section.get("displayName") or section.get("name", "")),
                    title=_title(visual),
                    kind=str(visual.get("visualType", "")),
                    columns=[str(selected.get("Name", "")) for selected in query["Select"]],
                    query=query,
                    filters=[
                        one["filter"]
                        for level in levels
                        for one in _embedded(level.get("filters"), [])
                        if "filter" in one
                    ],
                )
            )
    return visuals


def rows_request(visual: Visual, model_id: object, filtered: bool, restart_tokens: Any) -> dict[str, Any]:
    """Ask for all of a visual's fields as flat rows, even if it draws them as a matrix or a chart."""
    window = {"Count": MOST_ROWS_A_PAGE} | ({"RestartTokens": restart_tokens} if restart_tokens else {})
    command = {
        "Query": _with_filters(visual.query | {"Version": 2}, visual.filters if filtered else []),
        "Binding": {
            "Primary": {"Groupings": [{"Projections": list(range(len(visual.columns)))}]},
            "DataReduction": {"DataVolume": 4, "Primary": {"Window": window}},
            "Version": 1,
        },
    }
    query = {"Query": {"Commands": [{"SemanticQueryDataShapeCommand": command}]}}
    return {"version": "1.0.0", "queries": [query], "cancelQueries": [], "modelId": model_id}


def _embedded(value: Any, default: Any) -> Any:
    """Settings are JSON inside a string."""
    return (json.loads(value) if isinstance(value, str) and value else value) or default


def _title(visual: dict[str, Any]) -> str:
    try:
        literal = visual["vcObjects"]["title"][0]["properties"]["text"]["expr"]["Literal"]["Value"]
    except LookupError:
        return ""
    return literal.removeprefix("'").removesuffix("'").replace("''", "'")


def _with_filters(query: dict[str, Any], filters: list[dict[str, Any]]) -> dict[str, Any]:
    """Each filter has its own short names for tables, which must be turned into the query's."""
    try:
        sources, conditions = list(query["From"]), list(query.get("Where", []))
        for one in filters:
            aliases = {}
            for source in one.get("From", []):
                same = [known for known in sources if "Entity" in source and known.get("Entity") == source["Entity"]]
                if not same:
                    sources.append(source | {"Name": f"filter{len(sources)}"})
                aliases[source["Name"]] = (same or sources)[-1]["Name"]
            conditions += _renamed(one.get("Where", []), aliases)
    except (LookupError, TypeError, AttributeError) as error:
        raise DqError(
            f"The visual's filters have a form that dq does not know ({error!r}). Try --unfiltered."
        ) from error
    return query | {"From": sources} | ({"Where": conditions} if conditions else {})


def _renamed(part: Any, aliases: dict[str, str]) -> Any:
    if isinstance(part, list):
        return [_renamed(item, aliases) for item in part]
    if not isinstance(part, dict):
        return part
    if part.get("SourceRef", {}).get("Source") in aliases:
        return part | {"SourceRef": {"Source": aliases[part["SourceRef"]["Source"]]}}
    return {key: _renamed(value, aliases) for key, value in part.items()}
