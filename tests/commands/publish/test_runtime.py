"""Fetching Python for the browser, with stand-ins for npm. Nothing here uses the network."""

from hashlib import sha256

import pytest

from nncourse.commands.publish import build, runtime
from nncourse.commands.publish.delivery import deliver, files_in


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Gives the path where npm would be found. The cache holds only a stand-in for NumPy."""
    for name in ("bin", "cache"):
        (tmp_path / name).mkdir()
    (tmp_path / "cache" / runtime.NUMPY).write_bytes(b"pinned")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **options: tmp_path / "cache")
    pinned = dict.fromkeys(runtime.DIGESTS, sha256(b"pinned").hexdigest())
    monkeypatch.setattr(runtime, "DIGESTS", pinned)
    return tmp_path / "bin/npm"


def install(program, script):
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)


@pytest.mark.parametrize(
    "script, said",
    [
        (None, "needs npm.*Install Node.js"),
        ("echo ENOTFOUND >&2; exit 1", "(?s)npm could not fetch.*network.*ENOTFOUND"),
        (f"printf other > {runtime.PYODIDE}", "not the pinned one"),
    ],
)
def test_a_failed_fetch_leaves_the_last_build(publish_extra, npm, write_lesson, script, said):
    lessons = write_lesson()
    built = lessons.with_name("built")
    deliver({"index.html": b"last"}, built)
    before = files_in(built)
    if script:
        install(npm, script)
    with pytest.raises(ValueError, match=said):
        build(built, lessons, live=True)
    assert files_in(built) == before


def test_a_file_is_fetched_once_unless_its_copy_is_damaged(npm, tmp_path):
    (tmp_path / "cache" / runtime.PYODIDE).write_bytes(b"pin")
    install(npm, f"printf pinned > {runtime.PYODIDE}")
    assert runtime._download(runtime.PYODIDE) == b"pinned"
    npm.unlink()
    assert runtime._download(runtime.PYODIDE) == b"pinned"
