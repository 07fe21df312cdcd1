"""The main job: describe, block, score, group, queue."""

from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.keys import Key
from dq.matching.matcher import Sample
from dq.parsing.parser import Parser
from dq.resolution import blocking, queue, scoring
from dq.resolution.components import label_components
from dq.resolution.exchange import Exchange, Output, Parcels
from dq.resolution.features import Describe, count_terms
from dq.resolution.groups import FormGroups, gather_components
from dq.resolution.intake import Intake
from dq.resolution.plan import SAMPLE_PAIRS, Plan
from dq.resolution.progress import Stages
from dq.resolution.tables import with_columns


@dataclass(frozen=True)
class Scored:
    plan: Plan  # with the calibrated matcher
    key: Key  # to freeze in the store
    rows: Parcels
    parsed: Parcels
    prepared: Parcels
    pairs: Parcels
    evidence: Parcels
    problems: pa.Table  # values that could not be read: count, example
    links: Parcels
    edges: Parcels


@dataclass(frozen=True)
class Grouped:
    placed: Parcels
    questions: Parcels  # lines up with `placed`
    queue: Parcels
    tally: dict[str, int]

    def state(self, exchange: Exchange) -> pa.Table:
        """Every row, on the driver."""
        return exchange.collect(exchange.step(_joined, placed=self.placed, questions=self.questions)["state"])


def score(exchange: Exchange, intake: Intake, plan: Plan, parser: Parser, key: Key, stage: Stages) -> Scored:
    """Score the candidate pairs that have a fresh row, calibrating the key on them if it is a draft."""
    rows = intake.rows
    with stage("parse"):
        described = exchange.step(Describe(plan, parser, intake.total), rows=rows)
        current = count_terms(exchange, described["terms"], intake.total)
        problems = exchange.collect(described["problems"])
        counts = key.counts or current
        sample = blocking.weigh(plan, exchange.collect(described["sample"]).sort_by("row_key"), counts)
    with stage("block"):
        place_rows = blocking.PlaceRows(plan, counts, current, blocking.cuts_from(plan, sample, current))
        placed = exchange.step(place_rows, rows=rows, prepared=described.pop("prepared"))
        prepared = placed["prepared"]
        pairs = _candidate_pairs(exchange, plan, placed.pop("places"))
    with stage("score"):
        sent = exchange.step(
            scoring.SendRight(plan), rows=rows, prepared=prepared, pairs=pairs, stored=placed["stored"]
        )
        total_pairs = exchange.count(sent["pairs"])
        share = 0 if key.calibrated else SAMPLE_PAIRS / max(total_pairs, 1)
        compared = exchange.step(scoring.Compare(plan, share), prepared=prepared, **sent)
        if plan.matcher.uses_rivalry:
            ranked = exchange.step(scoring.RankRivals(plan), as_left=compared["as_left"], as_right=compared["as_right"])
            compared = exchange.step(scoring.AttachRivals(share), evidence=compared["evidence"], **ranked)
        if not key.calibrated:
            plan = _calibrated(plan, intake, sample, exchange.collect(compared["sample"]), total_pairs)
        evidence = compared["evidence"]
        judged = exchange.step(scoring.Judge(plan), rows=rows, evidence=evidence, stored=sent["stored"])
    frozen = Key(plan.matcher, counts, calibrated=True)
    return Scored(plan, frozen, rows, described["parsed"], prepared, sent["pairs"], evidence, problems, **judged)


def group(exchange: Exchange, scored: Scored, stage: Stages) -> Grouped:
    plan, home = scored.plan, {"rows": scored.rows, "prepared": scored.prepared}
    with stage("group"):
        labels = label_components(exchange, scored.edges)
        beside = {"parsed": scored.parsed, "scored": scored.links, "labels": labels}
        formed = exchange.step(FormGroups(plan), **exchange.step(gather_components, **home, **beside))
    with stage("queue"):
        pairs = exchange.step(queue.forward, pairs=formed["open"], labels=labels)["pairs"]
        asked = exchange.step(queue.Ask(plan), placed=formed["placed"], pairs=pairs)
        ranked = exchange.step(queue.RankCandidates(plan), placed=formed["placed"], **asked)
        fetched = exchange.step(queue.FetchCandidates(plan), **home, candidates=ranked["candidates"])
        explained = exchange.step(queue.ExplainCandidates(plan), **home, **fetched)
    tally = _totals(exchange.collect(ranked["tally"])) | _totals(exchange.collect(formed["compared"]))
    tally["pairs"] += exchange.count(scored.pairs)
    return Grouped(formed["placed"], ranked["questions"], explained["queue"], tally)


def _joined(placed: pa.Table, questions: pa.Table) -> Output:
    return {"state": with_columns(placed, questions)}


def _candidate_pairs(exchange: Exchange, plan: Plan, places: Parcels) -> Parcels:
    neighbours = exchange.step(blocking.SlideWindow(plan), places=places)
    return exchange.step(blocking.Shortlist(plan), **neighbours)["pairs"]


def _calibrated(plan: Plan, intake: Intake, prepared: pa.Table, evidence: pa.Table, total_pairs: int) -> Plan:
    evidence = evidence.sort_by([("left", "ascending"), ("right", "ascending")])
    sizes = list(intake.source_sizes.values())
    sample = Sample(evidence, prepared, intake.total, total_pairs, sizes, plan.policy.one_per_source)
    return replace(plan, matcher=plan.matcher.calibrate(sample))


def _totals(tallies: pa.Table) -> dict[str, int]:
    return {name: pc.sum(tallies[name]).as_py() for name in tallies.column_names}
