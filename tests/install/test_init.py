import re

import pytest

from dq.errors import InputError
from dq.job import load_job
from dq.project import start_project


def test_every_setting_that_the_new_configuration_shows_in_a_comment_is_valid(tmp_path):
    start_project(tmp_path)
    text, uncommented = re.subn(r"(?m)^( *)# ([a-z_]+: )", r"\1\2", (tmp_path / "dq.yaml").read_text())
    (tmp_path / "dq.yaml").write_text(text)
    job = load_job(tmp_path / "dq.yaml")
    assert uncommented == 8
    assert job.one_per_source and job.inputs[1].sheet == "Prices"


def test_a_new_project_replaces_nothing(tmp_path):
    (tmp_path / "quote.csv").write_text("mine")
    with pytest.raises(InputError, match=r"quote\.csv already exists"):
        start_project(tmp_path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"quote.csv": "mine"}


def test_a_file_is_no_place_for_a_project(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(InputError, match="is a file"):
        start_project(tmp_path / "notes")
