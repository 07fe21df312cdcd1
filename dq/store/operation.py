"""One operation on a store: take rows in, resolve, commit once, publish. Every command that writes comes here."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace

from pyspark.sql import functions as F

from dq.engine.buckets import exchange_for
from dq.engine.exchange import EngineExchange
from dq.engine.file_exchange import FileExchange
from dq.engine.scratch import Scratch, scratch_space
from dq.engine.session import given_session
from dq.errors import InputError
from dq.matching.keys import Key, matcher_from
from dq.parsing.parser import Parser
from dq.resolution import pipeline
from dq.resolution.drafting import draft_key, key_columns
from dq.resolution.exchange import Parcels
from dq.resolution.intake import Intake, take_in
from dq.resolution.plan import Plan
from dq.resolution.progress import Stages
from dq.resolution.reconcile import address_incoming, address_previous
from dq.resolution.schema import Change
from dq.store import commit, grouping_files, journal
from dq.store import format as form
from dq.store.batch import Batch, batch_of
from dq.store.decision_log import DecisionLog
from dq.store.format import Committed, Header
from dq.store.notes import notes_on
from dq.store.rule_files import parser_at_hand, with_moved_rules
from dq.store.store import Snapshot, Store, freeze_counts
from dq.store.summary import Summary


@dataclass(frozen=True)
class Work:
    """What an operation sets out to do. `header` is the stored one, with any new policy or bookkeeping."""

    kind: str
    header: Header
    batch: Batch | None = None
    learned: dict | None = None  # a key to use as it is
    refit: bool = False
    trust_updates: bool = True
    probing: bool = False


@dataclass(frozen=True)
class Run:
    """Work that has passed its checks."""

    exchange: EngineExchange
    intake: Intake
    plan: Plan
    parser: Parser
    key: Key

    def score(self, stage: Stages) -> pipeline.Scored:
        return pipeline.score(self.exchange, self.intake, self.plan, self.parser, self.key, stage)


@dataclass
class Operation:
    store: Store
    base: Snapshot | None
    scratch: Scratch
    stage: Stages
    buckets: int | None
    began: float
    edited: Summary | None = None  # of the edits that were waiting when it began

    @property
    def header(self) -> Header:
        return self.base.header if self.base else Header()

    @property
    def stored(self) -> Snapshot:
        return self.base or self.store.snapshot()

    def carry_out(self, work: Work) -> Summary:
        log = DecisionLog.read(self.store)
        run = self.begin(work, log)
        store, operation_id = self.store, journal.new_id()
        journal.record(store, operation_id, "started", work.kind)
        try:
            with ThreadPoolExecutor(1) as background:
                appended = work.batch and background.submit(commit.append_rows, store, work.batch.frame, operation_id)
                scored = run.score(self.stage)
                grouped = pipeline.group(run.exchange, scored, self.stage)
                summary = self.summarize(work, run, scored, grouped)
                with self.stage("write"):
                    header = self._header_after(work, run, scored, summary, log, operation_id)
                    if appended:
                        appended.result()
                    commit.commit_grouping(store, run.exchange, grouped, header, self.base)
        except Exception as error:
            journal.record(store, operation_id, "failed", work.kind, error=str(error).strip().partition("\n")[0][:300])
            raise
        with self.stage("publish"):
            self.base = store.snapshot()
            commit.refresh(self.base, summary.counts, self.began)
        return replace(summary, operation=header.operation, notes=[*summary.notes, *journal.warnings(store)])

    def begin(self, work: Work, log: DecisionLog) -> Run:
        """Check everything that could refuse the work, writing nothing."""
        batch, before, policy = work.batch, self.header, work.header.policy
        layout = batch.layout if batch else before.layout
        for name in policy.survivorship:
            layout.find(name)
        exchange = exchange_for(self.scratch, before.totals.get("rows", 0) + (batch.rows if batch else 0), self.buckets)
        with self.stage("check"):
            incoming = exchange.load(address_incoming, batch.frame)["incoming"] if batch else []
            previous = self._stored_rows(exchange, self.base) if self.base else []
            if not incoming and not before.totals.get("rows"):
                raise InputError(f"{self.store} holds no rows. Add some with `dq run`.")
            compared = key_columns(policy, layout)
            intake = take_in(exchange, incoming, previous, layout, before.operation + 1, compared, work.trust_updates)
            parser = parser_at_hand(policy, before)
            before = with_moved_rules(before, policy, parser)
            # A key that was fitted to rows which have all been taken back says nothing of the new ones.
            stale = not before.totals.get("rows") and not before.proposal_id
            same_key = not (work.learned or work.refit or stale) and policy.scores_as(before.policy)
            if work.learned:
                key = Key(matcher_from(work.learned), calibrated=True)
            elif self.base and same_key:
                key = self.base.key()
            else:
                key = draft_key(policy, layout, intake, parser)
        plan = Plan(
            layout,
            policy,
            key.matcher,
            before.operation + 1,
            exchange.buckets,
            log.constraints(before.decisions),
            rescore=not work.probing and (key.counts is None or parser.fingerprint != before.rules_fingerprint),
            regroup=policy != before.policy,
            probing=work.probing,
        )
        return Run(exchange, intake, plan, parser, key)

    def summarize(self, work: Work, run: Run, scored: pipeline.Scored, grouped: pipeline.Grouped) -> Summary:
        intake, tally = run.intake, grouped.tally
        return Summary(
            operation=None,
            rows=intake.total,
            queued=tally["questions"],
            masters=tally["masters"],
            children=tally["children"],
            pending=tally["pending"],
            moved=tally["moved"],
            pairs=tally["pairs"],
            new=intake.count(Change.NEW),
            changed=intake.count(Change.CHANGED),
            unchanged=intake.count(Change.TOUCHED),
            deleted=intake.count(Change.DELETED),
            dropped=intake.dropped(self.header.last_batches()) if work.kind == "add" else 0,
            seconds=self.stage.seconds,
            notes=notes_on(intake, scored, self.header.fitted_on_rows if run.key.counts else None),
        )

    def apply_edits(self) -> Summary | None:
        """Edits made with no engine at hand wait in the decision log."""
        if not self.base:
            return None
        log, layout = DecisionLog.read(self.store), self.header.layout
        if not (edits := log.waiting_edits(self.header.decisions)):
            return None
        stored = self.base.rows(["source", "record_id", *layout.slots], record_id=[id for _, id in edits]).to_pylist()
        rows = [
            row | {layout.slot(name): value for name, value in changes.items()}
            for row in stored
            if (changes := edits.get((row["source"], row["record_id"])))
        ]
        header = self.header.model_copy(update={"decisions": log.ids})
        return self.carry_out(Work("edit", header, batch_of(self.scratch, rows, layout)))

    def _stored_rows(self, exchange: EngineExchange, base: Snapshot) -> Parcels:
        state = base.layout.state
        if base.grouping.files and isinstance(exchange, FileExchange):
            return grouping_files.load_rows(exchange, base.grouping.files, state)
        rows = base.frame().where(F.col("kind").isin(form.PARENT, form.CHILD)).select(*state.names)
        return exchange.load(address_previous, rows)["previous"]

    def _header_after(
        self, work: Work, run: Run, scored: pipeline.Scored, summary: Summary, log: DecisionLog, operation_id: str
    ) -> Header:
        sources = list(run.intake.by_source(Change.TOUCHED, Change.NEW, Change.CHANGED, Change.DELETED))
        unapplied = log.edit_ids - set(work.header.decisions)
        update = {
            "operations": [*work.header.operations, Committed(id=operation_id, kind=work.kind, sources=sources)],
            "layout": scored.plan.layout,
            "key": scored.key.matcher.to_plain(),
            "rules_fingerprint": run.parser.fingerprint,
            "decisions": [decision for decision in log.ids if decision not in unapplied],
            "totals": {name: summary.counts[name] for name in ("rows", "masters", "children", "queued", "pending")},
        }
        if not run.key.counts and scored.key.counts:
            freeze_counts(self.store, operation_id, scored.key.counts)
            update |= {"counts_id": operation_id, "fitted_on_rows": summary.rows}
        return work.header.model_copy(update=update)


@contextmanager
def reading(
    store: Store, stage: Stages | None = None, buckets: int | None = None, new_rows: int = 0
) -> Iterator[Operation]:
    """For work that leaves the store as it is."""
    stage, base, began = stage or Stages(), store.latest(), time.perf_counter()
    with stage("start"):
        spark = store.start(new_rows + (base.header.totals["rows"] if base else 0))
        if store.folder and given_session():
            store.location.exists(spark, form.GROUPING)  # refuses a session that has no Delta, before any write
    with scratch_space(spark, store.location) as scratch:
        yield Operation(store, base, scratch, stage, buckets, began)


@contextmanager
def writing(
    store: Store, stage: Stages | None = None, buckets: int | None = None, new_rows: int = 0
) -> Iterator[Operation]:
    with commit.sole_writer(store), reading(store, stage, buckets, new_rows) as operation:
        if operation.base is None:
            commit.refuse_to_take_over(store)
        elif not journal.is_published(operation.base):
            commit.refresh(operation.base)
        operation.edited = operation.apply_edits()
        yield operation


def changing(store: Store, stage: Stages | None = None) -> AbstractContextManager[Operation]:
    """As `writing`, on a store that must exist."""
    store.snapshot()
    return writing(store, stage)
