import pytest

from dq.engine import jars
from dq.engine.java import java
from dq.errors import SetupError


def test_a_missing_java_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match="Install Java 17"):
        java()


def test_an_old_java_is_named_with_its_version(monkeypatch, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "java").write_text("#!/bin/sh\necho 'openjdk version \"1.8.0_392\"' >&2\n")
    (tmp_path / "bin" / "java").chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(SetupError, match="is version 8"):
        java()


def test_jars_that_cannot_be_had_name_the_ways_out(monkeypatch, tmp_path):
    resolver = f'<filesystem name="empty"><artifact pattern="{tmp_path}/[artifact].[ext]"/></filesystem>'
    settings = f'<ivysettings><settings defaultResolver="empty"/><resolvers>{resolver}</resolvers></ivysettings>'
    (tmp_path / "ivy.xml").write_text(settings)
    monkeypatch.delenv("DQ_JARS", raising=False)
    monkeypatch.setenv("DQ_IVY_SETTINGS", str(tmp_path / "ivy.xml"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(SetupError, match=r"DQ_IVY_SETTINGS.*delta-storage.*DQ_JARS"):
        jars.delta_jars()


def test_an_offline_folder_is_checked_for_both_jars(monkeypatch, tmp_path):
    monkeypatch.setenv("DQ_JARS", str(tmp_path))
    with pytest.raises(SetupError, match="lacks delta-spark"):
        jars.delta_jars()
