"""A build replaces and removes its own files, and nobody else's."""

import json
import os

import pytest

from nncourse.commands.publish import delivery
from nncourse.commands.publish.delivery import RECORD, deliver, files_in


def contents(folder):
    return {name: content for name, content in files_in(folder).items() if name != RECORD}


def test_own_files_are_replaced_and_removed_and_others_kept(tmp_path):
    deliver({"index.html": b"1", "slides/old.html": b"1", "gone/old.html": b"1"}, tmp_path)
    (tmp_path / "slides/mine.pdf").write_bytes(b"mine")
    deliver({"index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"2", "slides/mine.pdf": b"mine"}
    assert not (tmp_path / "gone").exists()


@pytest.mark.parametrize("mine", ["slides/a.html", "slides", "slides/a.html/inside.txt"])
def test_a_file_in_the_way_stops_everything(tmp_path, mine):
    delivery.write_files({mine: b"mine"}, tmp_path)
    with pytest.raises(ValueError, match="slides.*Move them away"):
        deliver({"index.html": b"1", "slides/a.html": b"1"}, tmp_path)
    assert files_in(tmp_path) == {mine: b"mine"}


def test_an_edited_file_is_neither_replaced_nor_removed(tmp_path):
    deliver({"index.html": b"1"}, tmp_path)
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(ValueError, match="changed since: index.html"):
        deliver({"index.html": b"2"}, tmp_path)
    deliver({}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"edited"}


def test_a_file_that_was_already_right_stays_its_owners(tmp_path):
    (tmp_path / "a.png").write_bytes(b"same")
    deliver({"a.png": b"same"}, tmp_path)
    deliver({}, tmp_path)
    assert contents(tmp_path) == {"a.png": b"same"}


def test_nothing_is_written_through_a_link(tmp_path):
    for name in ("built", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "built/slides").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ValueError, match="slides"):
        deliver({"slides/a.html": b"1"}, tmp_path / "built")
    assert files_in(tmp_path / "elsewhere") == {}


def test_the_record_has_no_say_outside_its_folder(tmp_path):
    deliver({"a.txt": b"mine"}, tmp_path / "built")
    (tmp_path / "a.txt").write_bytes(b"mine")
    record = tmp_path / "built" / RECORD
    record.write_text(json.dumps({"../a.txt": json.loads(record.read_text())["a.txt"]}))
    deliver({}, tmp_path / "built")
    assert (tmp_path / "a.txt").read_bytes() == b"mine"


def test_a_damaged_record_is_reported(tmp_path):
    (tmp_path / RECORD).write_text("[")
    with pytest.raises(ValueError, match="damaged.*another folder"):
        deliver({"a": b"1"}, tmp_path)


def test_an_interrupted_delivery_can_be_run_again(tmp_path, monkeypatch):
    deliver({"a": b"1", "b": b"1"}, tmp_path)
    write = delivery.write_files

    def write_one(files, folder):
        write(dict(list(files.items())[:1]), folder)
        if len(files) > 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(delivery, "write_files", write_one)
        deliver({"a": b"2", "b": b"2"}, tmp_path)
    assert contents(tmp_path) == {"a": b"2", "b": b"1"}
    deliver({"a": b"3", "b": b"3"}, tmp_path)
    assert contents(tmp_path) == {"a": b"3", "b": b"3"}


def test_a_write_that_fails_halfway_can_be_run_again(tmp_path, monkeypatch):
    deliver({"a": b"old"}, tmp_path)

    def fill_the_disk(file):
        if os.fstat(file).st_size == len(b"new and long"):
            os.ftruncate(file, 5)
            raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(os, "fsync", fill_the_disk)
        deliver({"a": b"new and long"}, tmp_path)
    assert (tmp_path / "a").read_bytes() == b"old"
    deliver({"a": b"new and long"}, tmp_path)
    assert contents(tmp_path) == {"a": b"new and long"}
