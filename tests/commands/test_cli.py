"""How the `nncourse` command reads its arguments and reports faults."""

import os
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from nncourse.commands.cli import main


@pytest.fixture(autouse=True)
def launches(tmp_path, monkeypatch):
    """The arguments of each JupyterLab that would have started."""
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    return calls


def use_build(monkeypatch, build):
    monkeypatch.setattr("nncourse.commands.cli.build", build)


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "my-course", ""),
        ("--port 8890", "my-course", "--port 8890"),
        ("--port=8890 mine", "mine", "--port=8890"),
        ("--no-browser mine --port 8890", "mine", "--no-browser --port 8890"),
        ("--allow-root mine", "mine", "--allow-root"),
    ],
)
def test_start_gives_jupyterlab_only_the_folder_the_lesson_and_the_options(
    launches, tmp_path, words, folder, options
):
    assert main(["start", *words.split()]) == 0
    root = f"--ServerApp.root_dir={(tmp_path / folder).resolve()}"
    lesson = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    assert launches == [[root, lesson, *options.split()]]
    assert (tmp_path / folder / "00_start_here.ipynb").is_file()


def test_no_launch_only_copies(launches):
    assert main(["start", "--no-launch"]) == 0
    assert Path("my-course/00_start_here.ipynb").is_file()
    assert launches == []


@pytest.mark.parametrize("words", ["start --no-launch --port 1", "start a b", "build --port 1"])
def test_senseless_arguments_write_nothing(tmp_path, words):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert list(tmp_path.iterdir()) == []


def test_bare_command_lists_the_commands(capsys):
    assert main([]) == 0
    assert {"start", "build"} <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("words", "expected"),
    [("", (Path("_build"), None)), ("site --from mine", (Path("site"), Path("mine")))],
)
def test_build_passes_on_its_folders(monkeypatch, capsys, words, expected):
    calls = []
    use_build(monkeypatch, lambda *folders, **options: calls.append(folders))
    assert main(["build", *words.split()]) == 0
    assert calls == [expected]
    assert str(expected[0] / "index.html") in capsys.readouterr().out


@pytest.mark.parametrize("kind", [ValueError, OSError, ImportError])
def test_build_fault_is_one_message(monkeypatch, capsys, kind):
    def build(*_, **options):
        raise kind("Cause. Cure.")

    use_build(monkeypatch, build)
    assert main(["build"]) == 1
    assert capsys.readouterr() == ("", "nncourse: Cause. Cure.\n")
