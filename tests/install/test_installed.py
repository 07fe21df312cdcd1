"""dq as a stranger gets it. Every path here has a space in it."""

import csv
import shutil
import zipfile

import pytest

from tests.install.environments import ROOT, Environment, build_wheel, call, copy_source

pytestmark = pytest.mark.slow

STARTER_GROUPS = [["1001"], ["1002", "Q-17"], ["1003", "Q-18"], ["1004"], ["1005"], ["1006"], ["Q-19"]]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("built") / "the wheel")


@pytest.fixture(scope="module")
def base(wheel, tmp_path_factory):
    """With no extra, in a project of its own."""
    folder = tmp_path_factory.mktemp("base")
    environment = Environment.create(folder / "no extras").install(wheel)
    call(environment.dq, "init", folder / "my project")
    shutil.copytree(ROOT / "sample" / "invoices", folder / "my project", dirs_exist_ok=True)
    return lambda *arguments, **named: call(environment.dq, *arguments, cwd=folder / "my project", **named)


def groups_of_a_new_project(environment, folder, *options):
    (folder / "temporary files").mkdir()
    here = {"cwd": folder / "my project", "TMPDIR": str(folder / "temporary files")}
    call(environment.dq, "init", here["cwd"], cwd=folder)
    call(environment.dq, "run", "--conf", "dq.yaml", *options, **here)
    call(environment.dq, "export", "store", "--each-row", "-o", "each row.csv", **here)
    groups = {}
    for row in csv.DictReader((here["cwd"] / "each row.csv").read_text().splitlines()):
        groups.setdefault(row["master_id"], []).append(row["record_id"])
    return sorted(map(sorted, groups.values()))


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = {file for file in (ROOT / "dq").rglob("*") if file.is_file() and "__pycache__" not in file.parts}
    assert {file.relative_to(ROOT).as_posix() for file in files} <= set(zipfile.ZipFile(wheel).namelist())


def test_installed_from_a_wheel_it_runs_a_new_project_on_spark(wheel, tmp_path):
    environment = Environment.create(tmp_path / "with spark", ["spark"]).install(f"{wheel}[spark]")
    assert groups_of_a_new_project(environment, tmp_path) == STARTER_GROUPS


def test_installed_from_a_git_url_it_runs_a_new_project_on_sail(tmp_path):
    source = copy_source(tmp_path / "a clone")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Start"]):
        call("git", *arguments, cwd=source)
    environment = Environment.create(tmp_path / "with sail", ["sail"], also=["hatchling"])
    environment.install(f"dq[sail] @ git+file://localhost{source.as_uri().removeprefix('file://')}")
    shutil.rmtree(source)
    assert groups_of_a_new_project(environment, tmp_path, "--engine", "sail") == STARTER_GROUPS


def test_with_no_extra_it_parses_a_file(base):
    assert "Wrote parsed.csv" in base("parse", "items.csv", "--text", "description", "-o", "parsed.csv").stdout


INVOICE = ["--products", "products.csv", "--contracts", "contracts.csv", "-o", "lines.csv"]


@pytest.mark.parametrize(
    ("extra", "arguments"),
    [
        ("spark", ["run", "--conf", "dq.yaml"]),
        ("sail", ["run", "--conf", "dq.yaml", "--engine", "sail"]),
        ("spark", ["profile", "items.csv"]),
        ("spark", ["jars"]),
        ("review", ["review", "store"]),
        ("pdf", ["invoice", "british.pdf", *INVOICE]),
    ],
)
def test_a_missing_extra_names_its_install_command(base, extra, arguments):
    said = base(*arguments, status=1).stderr
    assert f'pip install ".[{extra}]"' in said
    assert "Traceback" not in said
