"""The progress bar, in a terminal and in a real kernel."""

import pytest
from jupyter_client.manager import start_new_kernel

from nncourse import Network, train
from nncourse.guards import progress_bar


def test_a_short_run_is_silent(capsys, monkeypatch):
    monkeypatch.setattr(progress_bar, "QUIET_SECONDS", 3600)
    train(Network([1, 1]), [0, 1], [0, 1], epochs=5)
    assert capsys.readouterr() == ("", "")


def test_a_long_run_shows_a_bar_and_skips_no_epoch(capsys, monkeypatch):
    seconds = iter(range(100))
    monkeypatch.setattr(progress_bar, "monotonic", lambda: 0.3 * next(seconds))
    assert list(progress_bar.with_progress(range(1, 11))) == list(range(1, 11))
    printed = capsys.readouterr()
    assert "3/10" in printed.err and not printed.out


@pytest.fixture(scope="module")
def outputs_of_a_long_run():
    manager, client = start_new_kernel()
    code = """
import nncourse.guards.progress_bar
nncourse.guards.progress_bar.QUIET_SECONDS = -1
history = nncourse.train(nncourse.Network([1, 1]), [0, 1], [0, 1], epochs=7)
"""

    def run(person_present):
        messages = []
        reply = client.execute_interactive(
            code, allow_stdin=person_present, output_hook=messages.append, timeout=120
        )
        assert reply["content"]["status"] == "ok"
        return [m for m in messages if m["msg_type"] not in ("status", "execute_input")]

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_notebook_run_by_a_script_gets_no_bar(outputs_of_a_long_run):
    assert outputs_of_a_long_run(person_present=False) == []


def test_a_person_sees_a_bar_that_is_wiped_at_the_end(outputs_of_a_long_run):
    first, *updates = outputs_of_a_long_run(person_present=True)
    assert first["msg_type"] == "display_data"
    assert {message["msg_type"] for message in updates} == {"update_display_data"}
    lines = [message["content"]["data"]["text/plain"] for message in updates]
    assert "0/7" in lines[0] and lines[-1] == ""
