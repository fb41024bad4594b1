"""Python for the reader's browser: Pyodide, NumPy and the checker."""

import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from platformdirs import user_cache_path

from nncourse.commands.publish.templating import HERE

# The wheel must be built for this Pyodide's Python and platform, so they change together.
PYODIDE = "pyodide-314.0.8.tgz"
NUMPY = "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
COMMANDS = {
    PYODIDE: "npm pack pyodide@314.0.8 --fetch-retries=0",
    NUMPY: "pip download numpy==2.6.0 --no-deps --only-binary=:all: --retries=1 "
    "--python-version=3.14 --platform=pyemscripten_2026_0_wasm32",
}
DIGESTS = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    NUMPY: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
PYODIDE_FILES = (
    "package.json",  # it names the licence and the source
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
NOT_FOR_BROWSERS = {"commands", "course", "plots", "spreadsheets", "tables"}


def live_files(modules: list[Path]) -> dict[str, bytes]:
    files = {"numpy.zip": _download(NUMPY), "course.zip": _course_zip(modules)}
    with tarfile.open(fileobj=BytesIO(_download(PYODIDE))) as package:
        for name in PYODIDE_FILES:
            if file := package.extractfile(f"package/{name}"):
                # Some hosts serve .mjs as a type that browsers refuse to run.
                files[name.replace(".mjs", ".js")] = file.read()
    return {f"live/{name}": content for name, content in files.items()}


def _course_zip(modules: list[Path]) -> bytes:
    package = HERE.parents[1]
    paths = {
        path.relative_to(package.parent).as_posix(): path
        for path in sorted(package.rglob("*"))
        if path.suffix in (".py", ".csv", ".txt")  # some exercises are judged on the course's data
        if path.relative_to(package).parts[0] not in NOT_FOR_BROWSERS
    }
    paths |= {path.name: path for path in [*modules, HERE / "in_browser.py"]}
    archive = BytesIO()
    with ZipFile(archive, "w") as folder:
        for name, path in paths.items():  # with no dates, the same sources give the same bytes
            folder.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return archive.getvalue()


def _download(name: str) -> bytes:
    """A pinned file, fetched unless an earlier build has kept it."""
    kept = user_cache_path("nncourse", ensure_exists=True) / name
    if _is_whole(kept):
        return kept.read_bytes()
    tool, *words = COMMANDS[name].split()
    program = [sys.executable, "-m", "pip"] if tool == "pip" else [shutil.which(tool) or ""]
    if not program[0]:
        raise ValueError(
            "Nothing was written, because --live needs npm to fetch Python for the browser. "
            "Install Node.js 26, which includes it, or build without --live."
        )
    print(f"Fetching {name}, which is kept in {kept.parent} for later builds.", flush=True)
    with TemporaryDirectory(dir=kept.parent) as scratch:
        done = subprocess.run(program + words, cwd=scratch, capture_output=True, text=True)
        if not _is_whole(Path(scratch, name)):
            said = done.stderr.strip() if done.returncode else "The file is not the pinned one."
            raise ValueError(
                f"Nothing was written, because {tool} could not fetch {name}. Check the network "
                f"and build again, or build without --live.\n{said}"
            )
        return Path(scratch, name).replace(kept).read_bytes()


def _is_whole(path: Path) -> bool:
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == DIGESTS[path.name]
