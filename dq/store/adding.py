"""The main job: create a store, or add a batch to one."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from dq.engine.session import given_session
from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.options import DEFAULTS, ReadOptions
from dq.job import InputSettings, Job, load_job
from dq.resolution.drafting import key_columns
from dq.resolution.progress import Stages
from dq.store.batch import Batch, Input, read_batch
from dq.store.format import Header
from dq.store.id_columns import as_before
from dq.store.operation import Work, reading, writing
from dq.store.places import check_report, refuse_store_as_input
from dq.store.preview import preview_of
from dq.store.rule_files import parser_at_hand
from dq.store.store import Snapshot, Store, StoreLike
from dq.store.summary import Summary


def run(
    inputs: Any = None,
    store: StoreLike | None = None,
    *,
    conf: str | Path | dict[str, Any] | None = None,
    options: ReadOptions = DEFAULTS,
    preview: bool = False,
    accept_changes: bool = False,
    engine: str | None = None,
    on_stage: Callable[[str], None] | None = None,
    buckets: int | None = None,
    **settings: Any,
) -> Summary:
    """Match the inputs against the store and each other, and commit the result.

    `inputs` is a path, table name or DataFrame, a list of them, or a dict of them by source name. `settings` are the
    keys of a configuration file (id, match, key, one_per_source...), and override those of `conf`.
    """
    job = load_job(conf, **settings)
    given = inputs_of(inputs, job, options)
    target = _target(store or job.store, given, engine)
    named = [each.data for each in given if each.is_named]
    for data in named:
        refuse_store_as_input(data, target.location)
    if job.report and not preview:
        settings_files = [conf if isinstance(conf, str | Path) else None, *job.rules, job.model]
        check_report(job.report, target.location, [*named, *settings_files])
    _check(given, job, target.latest(), accept_changes)
    new_rows = sum(each.rough_rows() for each in given)
    with (reading if preview else writing)(target, Stages(on_stage), buckets, new_rows) as operation:
        with operation.stage("read"):
            complete = partial(as_before, snapshot=operation.base, trusted=accept_changes)
            batch = read_batch(operation.scratch, given, operation.header.layout, complete)
        work = Work("add", _header_for(job, given, batch, operation.header), batch, trust_updates=accept_changes)
        summary = preview_of(operation, work) if preview else operation.carry_out(work)
    if job.report and not preview:
        from dq.reporting.report import run_report

        run_report(target).save(job.report, named)
    return summary


def inputs_of(inputs: Any, job: Job, options: ReadOptions) -> list[Input]:
    common = Input(None, job.id, job.source, job.source_name, job.columns, options)
    if isinstance(inputs, dict):
        given = [replace(common, data=data, source_name=name) for name, data in inputs.items()]
    elif inputs is None or (isinstance(inputs, list | tuple) and not inputs):
        given = [_configured(settings, common) for settings in job.inputs]
    else:
        listed = inputs if isinstance(inputs, list | tuple) else [inputs]
        given = [data if isinstance(data, Input) else replace(common, data=data) for data in listed]
    if not given:
        raise InputError("There is nothing to read. Name an input, or list `inputs` in the configuration.")
    return given


def _check(inputs: Sequence[Input], job: Job, latest: Snapshot | None, trusted: bool) -> None:
    """Refuse what can be refused with no engine."""
    header = latest.header if latest else Header()
    parser_at_hand(header.policy.updated(job), header)
    stated = [field.column for field in job.key.fields] if job.key else job.match or []
    completed: list[Input] = []
    for given in inputs:
        if (names := given.peek()) is not None:
            given = as_before(given, names, latest, trusted)
            given.column(given.id, names), given.column(given.source, names)
            for name in stated if len(inputs) == 1 and not latest else []:
                find_column(name, names, given.place)
        for earlier in completed:
            if earlier.name == given.name and not (earlier.source and given.source) and not job.source_name:
                raise InputError(
                    f'{earlier.place} and {given.place} would both be the source "{given.name}". Give each a '
                    "source_name in a configuration file, or add --source-name if they are one source."
                )
        completed.append(given)


def refuse_unmatchable(inputs: Sequence[Input], batch: Batch, wanted: list[str]) -> None:
    """An input that shares no compared column with the others could never match, and nobody would be told."""
    for given, columns in zip(inputs, batch.columns, strict=True):
        others = {name for theirs in batch.columns if theirs is not columns for name in theirs}
        if not set(columns) & set(wanted) & (others or set(wanted)):
            names = ", ".join(f'"{name}"' for name in [name for name in wanted if name not in columns] or others)
            raise InputError(
                f"{given.place} has none of the columns to match on ({names}). If it calls them something else, "
                'map them with --map "THEIRS=OURS", or with `columns` in a configuration file.'
            )


def _header_for(job: Job, inputs: Sequence[Input], batch: Batch, before: Header) -> Header:
    policy, layout = before.policy.updated(job), batch.layout
    if policy.match is None and policy.key is None:
        texts = {name for name, binary in zip(layout.names, layout.binary, strict=True) if not binary}
        everything = [name for columns in batch.columns for name in columns if name in texts]
        if not everything:
            raise InputError(f"{inputs[0].place} has no column of text to match on, beside its id and source.")
        policy = policy.model_copy(update={"match": everything})
    place = "The store" if before.operations else " or ".join(given.place for given in inputs)
    compared = key_columns(policy, layout, place)
    policy = policy.model_copy(update={"match": compared}) if policy.match else policy
    if set(compared) <= {layout.find(name) for name in batch.addresses[0] if name}:
        raise InputError(
            f'"{compared[0]}" cannot be both the id or source and all that is matched on. With no --id, one is derived.'
        )
    refuse_unmatchable(inputs, batch, compared)
    # Once every row has been taken back, what the first batch said no longer binds.
    kept = [before.id_column, before.source_column] if before.totals.get("rows") else [None, None]
    id_column, source_column = (next(filter(None, names), None) for names in zip(kept, *batch.addresses, strict=True))
    return before.model_copy(update={"policy": policy, "id_column": id_column, "source_column": source_column})


def _configured(settings: InputSettings, common: Input) -> Input:
    stated = settings.model_dump(exclude_unset=True)
    reading_options = {field.name: stated.pop(field.name) for field in fields(ReadOptions) if field.name in stated}
    if "sheet" in reading_options:
        reading_options["sheet"] = str(reading_options["sheet"])
    return replace(common, data=stated.pop("path"), options=replace(common.options, **reading_options), **stated)


def _target(store: StoreLike | None, inputs: Sequence[Input], engine: str | None) -> Store:
    if store is None:
        raise InputError("There is nowhere to write. Add --store, or `store` in the configuration.")
    sessions = [given.data.sparkSession for given in inputs if hasattr(type(given.data), "sparkSession")]
    if isinstance(store, Store):
        return store
    target = Store(store, next(iter(sessions), None), engine)
    if target.location.kind == "catalog" and not sessions and not given_session():
        raise InputError(
            f"{store} reads as a catalog.schema, and a local engine forgets its catalog when it stops. "
            f"For a folder of that name, write ./{store}"
        )
    return target
