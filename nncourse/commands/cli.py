"""The `nncourse` command."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from nncourse.commands import progress
from nncourse.commands.start import copy_course, launch, left_off
from nncourse.commands.start.lab import takes_a_value
from nncourse.guards.wording import first_few
lazy from nncourse.commands.publish import build  # `start` must not wait for its tools

_START_OPTIONS = ("--no-launch", "--from", "--help", "-h", "--")


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    words = sys.argv[1:] if arguments is None else arguments
    own, lab_options = _split_off_lab_options(words) if words[:1] == ["start"] else (words, [])
    args = parser.parse_args(own)
    if lab_options and args.no_launch:
        parser.error(f"--no-launch starts no JupyterLab. Leave out {' '.join(lab_options)}.")
    try:
        if args.command == "start":
            _copy(args.folder, args.source)
            if not args.no_launch:
                _open(args.folder, lab_options)
        elif args.command == "progress":
            print(progress.report(args.folder, args.csv))
        elif args.command == "build":
            _build(args)
        else:
            parser.print_help()
    except (ValueError, OSError, ImportError) as error:
        print(f"nncourse: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("nncourse: Interrupted. Run the same command to finish.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nncourse", description="A course on choosing a neural network's output and loss."
    )
    parser.add_argument("--version", action="version", version=f"nncourse {version('nncourse')}")
    commands = parser.add_subparsers(dest="command", title="commands")

    start = commands.add_parser(
        "start",
        help="copy the lessons and open them in JupyterLab",
        description="Copy the lessons to DIR and open JupyterLab where you left off. "
        "A lesson that you edited is never overwritten: its revision is put beside it.",
        epilog="Other options go to JupyterLab, such as --port 8890 or --no-browser.",
    )
    _add_folder(start, "my-course")
    start.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    start.add_argument(
        "--from", dest="source", type=_path, metavar="FOLDER", help="copy a lecturer's own lessons"
    )

    report = commands.add_parser(
        "progress",
        help="show which exercises are passed, for one learner or a class",
        description="Read the saved notebooks in DIR, which is one learner's folder or a folder "
        "with one for each student. None of their code is run.",
    )
    _add_folder(report, "my-course")
    report.add_argument("--csv", type=_path, metavar="FILE", help="also write the counts to FILE")

    build = commands.add_parser(
        "build",
        help="write the site, the slides and the figures",
        description="Write DIR/index.html, DIR/slides/ and DIR/figures/ from the saved lessons.",
    )
    _add_folder(build, "_build")
    build.add_argument(
        "--from", dest="source", type=_path, metavar="FOLDER", help="build your own edited lessons"
    )
    build.add_argument("--live", action="store_true", help="check exercises in the browser")
    build.add_argument(
        "--no-solutions",
        dest="solutions",
        action="store_false",
        help="leave out solutions, homework answers and the teaching guide",
    )
    build.add_argument(
        "--repository", default="", metavar="URL", help="where readers can clone the course"
    )
    return parser


def _add_folder(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "folder", nargs="?", type=_path, default=default, metavar="DIR", help=f"default: {default}"
    )


def _path(text: str) -> Path:
    return Path(text).expanduser() if text.startswith(("~/", "~\\")) else Path(text)


def _split_off_lab_options(words: list[str]) -> tuple[list[str], list[str]]:
    """argparse alone would take the 8890 of `start --port 8890` for the folder."""
    own, lab, rest = [], [], list(words)
    while rest:
        word = rest.pop(0)
        if word.partition("=")[0] in _START_OPTIONS or not word.startswith("-"):
            own.append(word)
            continue
        lab.append(word)
        if "=" not in word and rest and not rest[0].startswith("-") and takes_a_value(word):
            lab.append(rest.pop(0))
    return own, lab


def _copy(folder: Path, source: Path | None) -> None:
    copied: list[str] = []
    updated: list[str] = []
    for name, path, replaced in copy_course(folder, source):
        if path == folder / name:
            (updated if replaced else copied).append(name)
        else:
            print(f"The course has revised {name}. Yours is unchanged; the new one is {path.name}.")
    if updated:
        print(f"Updated {first_few(updated, 3)}, which you had not edited.")
    if copied:
        print(f"Copied {first_few(copied, 3)}.")
    print(f"Your course is in {folder}.")


def _open(folder: Path, lab_options: list[str]) -> None:
    notebook = left_off(folder)
    print(f"Opening {notebook}. To stop JupyterLab, press Ctrl+C twice here.", flush=True)
    launch(folder, notebook, lab_options)


def _build(args: argparse.Namespace) -> None:
    folder = args.folder
    build(folder, args.source, live=args.live, solutions=args.solutions, repository=args.repository)
    if args.live:
        serve = f'python3 -m http.server --bind 127.0.0.1 --directory "{folder}"'
        print(f"Built the course. Put {folder} on a static host, or try it with: {serve}")
    else:
        print(f"Built the course. Open {folder / 'index.html'} in a browser.")
