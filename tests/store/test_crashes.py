"""Real processes, killed with SIGKILL or racing each other."""

import os
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest

import dq

from .conftest import ITEMS

pytestmark = pytest.mark.slow

# The `dq` command, which kills its whole process group as it comes to its nth write.
DOOMED = """
import itertools, os, signal, sys
from dq.cli.main import main
from dq.store import grouping_files
from dq.store.location import Location
from dq.store.tables import FolderTables

writes, fatal = itertools.count(1), int(sys.argv[1])

def counted(write):
    def dying(*arguments, **named):
        if next(writes) == fatal:
            os.killpg(0, signal.SIGKILL)
        return write(*arguments, **named)
    return dying

Location.write_once, FolderTables.append = counted(Location.write_once), counted(FolderTables.append)
grouping_files.create_table_with_add_actions = counted(grouping_files.create_table_with_add_actions)
grouping_files.DeltaTable.create_write_transaction = counted(grouping_files.DeltaTable.create_write_transaction)
main(sys.argv[2:])
"""


def start(file, store, fatal=0):
    command = [sys.executable, "-c", DOOMED, str(fatal), "run", file, "--store", store, "--id", "id"]
    environment = os.environ | {"TMPDIR": str(file.parent)}
    return subprocess.Popen(command, start_new_session=True, env=environment, stderr=subprocess.PIPE, text=True)


def finish(process):
    process.said = process.communicate()[1]
    return process.returncode


@pytest.mark.parametrize("first_run", [True, False])
def test_a_run_killed_at_any_write_gives_the_same_tables_when_run_again(store, write, tmp_path, public, first_run):
    batch = write("more.csv", ITEMS.replace("GR 2", "GR 5"))

    def fresh(name):
        return tmp_path / name if first_run else shutil.copytree(store, tmp_path / name)

    dq.run(batch, undisturbed := fresh("undisturbed"), id="id")
    for fatal in count(1):
        if finish(process := start(batch, crashed := fresh(f"killed at {fatal}"), fatal)) == 0:
            break
        assert process.returncode == -signal.SIGKILL, process.said
        seen = dq.Store(crashed).latest()
        assert (len(seen.rows()) if seen else 0) in ((0, 7) if first_run else (7, 14))
        dq.run(batch, crashed, id="id")
        assert public(crashed) == public(undisturbed)
    assert fatal > 7


def test_two_writers_at_once_lose_nothing(store, write):
    racers = {name: start(write(f"{name}.csv", ITEMS), store) for name in ("one", "other")}
    winners = {name for name, process in racers.items() if finish(process) == 0}
    assert winners
    assert all("Another dq command" in racers[name].said for name in racers.keys() - winners)
    assert dq.export(store, each_row=True).source.value_counts().to_dict() == dict.fromkeys({"items", *winners}, 7)
