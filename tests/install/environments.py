"""dq built from the working tree and installed away from it, with no network.

An environment borrows from this one only the packages that pyproject.toml asks for, so an undeclared import fails.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


def clean_variables(**added):
    """Without whatever points a process at this checkout, or at a Spark session that the tests have open."""
    ours = ("PYTHONPATH", "PYSPARK_", "SPARK_", "DQ_ENGINE", "VIRTUAL_ENV")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | added


def call(*command, status=0, cwd=None, **variables):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=clean_variables(**variables), capture_output=True, text=True, timeout=900
    )
    assert done.returncode == status, done.stdout[-2000:] + done.stderr[-6000:]
    return done


def copy_source(folder):
    shutil.copytree(ROOT / "dq", folder / "dq", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def build_wheel(folder):
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, copy_source(folder / "source"))
    shutil.rmtree(folder / "source")
    return next(folder.glob("*.whl"))


@dataclass(frozen=True)
class Environment:
    folder: Path

    @classmethod
    def create(cls, folder, extras=(), also=()):
        venv.create(folder, symlinks=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
        wanted = [
            *project["dependencies"],
            *(line for name in extras for line in project["optional-dependencies"][name]),
        ]
        for name in _closure([*wanted, *also]):
            installed = distribution(name)
            for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
                if not (packages / top).exists():
                    (packages / top).symlink_to(installed.locate_file(top))
        return cls(folder)

    @property
    def python(self):
        return self.folder / "bin" / "python"

    @property
    def dq(self):
        return self.folder / "bin" / "dq"

    def install(self, what):
        pip = [sys.executable, "-m", "pip", "--python", self.python]
        call(*pip, "install", "--quiet", "--no-index", "--no-build-isolation", what)
        return self


def _closure(lines):
    seen, waiting = set(), [Requirement(line) for line in lines]
    while waiting:
        wanted = waiting.pop()
        for extra in {"", *wanted.extras}:
            if (wanted.name, extra) not in seen:
                seen.add((wanted.name, extra))
                needs = map(Requirement, distribution(wanted.name).requires or [])
                waiting += [need for need in needs if not need.marker or need.marker.evaluate({"extra": extra})]
    return {name for name, _ in seen}
