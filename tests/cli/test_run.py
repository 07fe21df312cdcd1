import signal
import subprocess
import sys
from pathlib import Path

import pytest

from dq.cli.main import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def dq(capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        said = capsys.readouterr()
        return exit.value.code, said.out + said.err

    return command


def test_the_demo_runs_with_progress_and_a_summary_and_no_log_noise(tmp_path):
    command = [sys.executable, "-m", "dq", "run", "--conf", "conf/demo.yaml", "--store", tmp_path / "demo store"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert [line.split()[0] for line in done.stdout.splitlines()][1:5] == ["Rows", "Masters", "Children", "Queued"]
    assert "Next: dq review" in done.stdout
    assert "Scoring..." in done.stderr
    assert all(line.endswith("...") or line.startswith("Fetching") for line in done.stderr.splitlines())


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["spark", "sail"])
def test_ctrl_c_ends_a_run_soon_and_with_no_traceback(tmp_path, engine):
    command = [sys.executable, "-m", "dq", "run", "--conf", "conf/demo.yaml", "--store", tmp_path, "--engine", engine]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as running:
        try:
            next(line for line in running.stderr if line.startswith("Scoring"))
            running.send_signal(signal.SIGINT)
            said = running.communicate(timeout=60)[1]
        finally:
            running.kill()
    assert (running.returncode, "Aborted!" in said, "Traceback" in said) == (1, True, False)


def test_every_problem_in_a_configuration_is_named_at_once(dq, tmp_path):
    (tmp_path / "job.yaml").write_text(
        "stroe: out\nkey:\n  threshold: 2\n  fields: [{column: a, method: fuzzy, weight: 11}]"
    )
    status, said = dq("run", "--conf", tmp_path / "job.yaml")
    assert status == 2
    places = {line.split(":")[0].strip() for line in said.splitlines()[1:]}
    assert places == {"stroe", "key.threshold", "key.fields.1.method", "key.fields.1.weight"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv does not exist."),
        (
            [ROOT / "sample/acme.csv", "--match", "Descripton"],
            'has no column "Descripton". Did you mean "description"?',
        ),
        ([ROOT / "sample/acme.csv", "--id", "sku"], 'has no column "sku"'),
        ([], "nothing to read"),
    ],
)
def test_a_slip_gets_one_line_before_any_engine_starts(dq, tmp_path, arguments, message):
    status, said = dq("run", *arguments, "--store", tmp_path / "store")
    assert (status, len(said.splitlines())) == (2, 1)
    assert message in said
    assert not (tmp_path / "store").exists()


def test_a_folder_that_is_no_store_is_named(dq, tmp_path):
    status, said = dq("history", tmp_path)
    assert (status, "is not a dq store" in said) == (2, True)


def test_help_imports_nothing_heavy():
    code = "import sys; from dq.cli.main import build; build(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "numpy", "pyarrow", "pyspark", "pydantic", "rich"} & set(modules)
