"""Delta's two JARs, fetched once into the user's cache by the Ivy that ships in pyspark."""

import logging
import os
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

from dq.engine.java import java
from dq.errors import SetupError, needs_extra

# With no address, an ibiblio resolver means Maven Central.
_CENTRAL = """<ivysettings><settings defaultResolver="central"/>
<resolvers><ibiblio name="central" m2compatible="true"/></resolvers></ivysettings>"""
_PATIENCE_SECONDS = 180


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dq"


def spark_jars_folder() -> Path:
    with needs_extra("spark"):
        from pyspark.find_spark_home import _find_spark_home

    return Path(_find_spark_home()) / "jars"


def delta_jars() -> list[Path]:
    """With DQ_JARS set, every JAR in that folder instead: for a machine that is offline, or to add a JDBC driver."""
    with needs_extra("spark"):
        release, spark = version("delta-spark"), ".".join(version("pyspark").split(".")[:2])
    artifacts = ["delta-spark_2.13" if release.startswith("4.0.") else f"delta-spark_{spark}_2.13", "delta-storage"]
    names = [f"{artifact}-{release}.jar" for artifact in artifacts]
    if folder := os.environ.get("DQ_JARS"):
        if missing := [name for name in names if not Path(folder, name).is_file()]:
            raise SetupError(
                f"DQ_JARS is {folder}, which lacks {' and '.join(missing)} (group io.delta on Maven Central)."
            )
        return sorted(Path(folder).resolve().glob("*.jar"))
    jars = [cache_folder() / "jars" / name for name in names]
    for artifact, jar in zip(artifacts, jars, strict=True):
        if not jar.is_file() and (problem := _fetch(artifact, release, jar)):
            raise SetupError(
                f"Delta's JARs could not be fetched from Maven Central ({problem}). Behind a proxy or mirror, set "
                f"DQ_IVY_SETTINGS to an Ivy settings file. Offline, put {' and '.join(names)} (group io.delta) in a "
                "folder and set DQ_JARS to it. Or use --engine sail, which needs neither."
            )
    return jars


def _fetch(artifact: str, release: str, jar: Path) -> str | None:
    """What went wrong, if anything."""
    logging.getLogger("dq").info("Fetching %s, once.", jar.name)
    jar.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=jar.parent) as work:
        Path(work, "settings.xml").write_text(_CENTRAL)
        settings = Path(os.environ.get("DQ_IVY_SETTINGS") or Path(work, "settings.xml")).resolve()
        ivy = next(spark_jars_folder().glob("ivy-*.jar"))
        command = [java(), "-jar", ivy, "-settings", settings, "-cache", work, "-notransitive", "-confs", "master"]
        command += ["-dependency", "io.delta", artifact, release, "-retrieve", Path(work, "[artifact].[ext]")]
        try:
            done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=_PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            return f"no answer in {_PATIENCE_SECONDS} s"
        if not (fetched := Path(work, f"{artifact}.jar")).is_file():
            lines = [line.strip(" \t:") for line in (done.stdout + done.stderr).splitlines()]
            return next((line for line in lines if "not found" in line or "rror" in line), "Ivy gave no reason")
        fetched.replace(jar)
    return None
