"""The main job: create a store, or add a batch to one."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from dq.errors import InputError
from dq.files.columns import find_column, name_key
from dq.files.options import DEFAULTS, ReadOptions
from dq.job import InputSettings, Job, load_job
from dq.resolution.drafting import key_columns
from dq.resolution.progress import Stages
from dq.store.batch import Batch, Input, own_column, read_batch
from dq.store.format import Header
from dq.store.operation import Work, reading, writing
from dq.store.preview import preview_of
from dq.store.rule_files import parser_at_hand
from dq.store.store import Store, StoreLike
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
    latest = target.latest()
    given = checked(given, job, latest.header if latest else Header())
    new_rows = sum(each.rough_rows() for each in given)
    with (reading if preview else writing)(target, Stages(on_stage), buckets, new_rows) as operation:
        with operation.stage("read"):
            batch = read_batch(operation.scratch, given, operation.header.layout)
        work = Work("add", _header_for(job, given, batch, operation.header), batch, trust_updates=accept_changes)
        summary = preview_of(operation, work) if preview else operation.carry_out(work)
    if job.report and not preview:
        from dq.reporting.report import run_report

        run_report(target).save(job.report, [each.data for each in given if each.is_named])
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


def checked(inputs: Sequence[Input], job: Job, header: Header) -> list[Input]:
    """Refuse what can be refused with no engine. An input that names no id or source uses the store's, if it has it."""
    policy = header.policy.updated(job)
    parser_at_hand(policy, header)
    stated = [field.column for field in job.key.fields] if job.key else job.match or []
    completed: list[Input] = []
    for given in inputs:
        names = given.peek()
        in_memory = (
            []
            if given.is_named
            else given.data.column_names
            if isinstance(given.data, pa.Table)
            else list(given.data.columns)
        )
        known = {name_key(str(name)) for name in names or in_memory}
        remembered = {"id": header.id_column, "source": header.source_column}
        for role, name in remembered.items():
            if (
                name
                and getattr(given, role) is None
                and name_key(name) in known
                and not (role == "source" and given.source_name)
            ):
                given = replace(given, **{role: name})  # type: ignore[arg-type]
        if names is not None:
            own_column(given, given.id, names), own_column(given, given.source, names)
            for name in stated if len(inputs) == 1 and not header.operations else []:
                find_column(name, names, given.place)
        for earlier in completed:
            if earlier.name == given.name and not (earlier.source and given.source) and not job.source_name:
                raise InputError(
                    f'{earlier.place} and {given.place} would both be the source "{given.name}". Give each a '
                    "source_name in a configuration file, or add --source-name if they are one source."
                )
        completed.append(given)
    return completed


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
    if policy.match:
        place = " or ".join(given.place for given in inputs) if not before.operations else "The store"
        policy = policy.model_copy(update={"match": list(dict.fromkeys(layout.find(n, place) for n in policy.match))})
    refuse_unmatchable(inputs, batch, key_columns(policy, layout))
    remembered = {
        "id_column": before.id_column or inputs[0].id,
        "source_column": before.source_column or inputs[0].source,
    }
    return before.model_copy(update={"policy": policy, **remembered})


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
    return store if isinstance(store, Store) else Store(store, next(iter(sessions), None), engine)
