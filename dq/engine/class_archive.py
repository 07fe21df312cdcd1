"""A class-data archive, with which the JVM maps Spark's classes instead of loading and verifying them.

The JVM writes it as it exits, after dq has finished, once for each set of Java and JARs.
"""

import hashlib
import time
from pathlib import Path

from dq.engine.jars import cache_folder, spark_jars_folder

_SECONDS_TO_WRITE = 10
_SECONDS_TO_GIVE_UP = 3_600


def archive_options(java: Path, jars: list[Path], representative: bool) -> list[str]:
    """JVM options to use the archive or, in a run that will load the usual classes, to make it."""
    parts = [(str(path), path.stat().st_mtime) for path in (java, *jars, spark_jars_folder())]
    archive = cache_folder() / "classes" / f"{hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}.jsa"
    draft, claim = archive.with_suffix(".draft"), archive.with_suffix(".claim")
    try:
        if _age(draft) > _SECONDS_TO_WRITE:
            for outdated in archive.parent.glob("*.jsa"):
                outdated.unlink()
            draft.replace(archive)
            claim.unlink(missing_ok=True)
        if archive.exists():
            return [f'-XX:SharedArchiveFile="{archive}"']
        if representative and not 0 <= _age(claim) < _SECONDS_TO_GIVE_UP:
            archive.parent.mkdir(parents=True, exist_ok=True)
            claim.touch()
            return [f'-XX:ArchiveClassesAtExit="{draft}"']
    except OSError:
        pass  # a read-only cache, or another dq got there first: the JVM just starts more slowly
    return []


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime if path.exists() else -1
