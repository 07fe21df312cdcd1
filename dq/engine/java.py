"""Finding a Java that Spark can use."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from dq.errors import SetupError

OLDEST = 17
_CURE = (
    f"Install Java {OLDEST} or later (Debian and Ubuntu: apt install default-jre-headless; macOS: brew install "
    "openjdk@21) and point JAVA_HOME at it, or use --engine sail, which needs no Java."
)


def java() -> Path:
    """The one that Spark's launcher will pick."""
    home = os.environ.get("JAVA_HOME")
    found = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    if found is None:
        where = f"JAVA_HOME is {home}, which has no bin/java" if home else "none is on the PATH"
        raise SetupError(f"Spark needs Java, and {where}. {_CURE}")
    if (version := _version(found)) < OLDEST:
        state = f"is version {version}" if version else "does not run"
        raise SetupError(f"Spark needs Java {OLDEST} or later, and {found} {state}. {_CURE}")
    return Path(found).resolve()


@cache
def _version(program: str) -> int:
    said = subprocess.run([program, "-version"], capture_output=True, text=True, check=False)
    found = re.search(r'version "(?:1\.)?(\d+)', said.stderr + said.stdout)
    return int(found[1]) if found else 0
