"""Run the chosen parts, print their table and, if asked, put it into the docs."""

import argparse
import io
import os
import platform
import re
from contextlib import redirect_stdout
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_info  # type: ignore[import-untyped]

from benchmarks.measuring import Row, table
from nncourse.commands.resources import docs_folder
from nncourse.guards.wording import counted

PARTS = ["lessons", "checker", "peers", "heads", "interfaces", "tables", "build"]
LIBRARIES = ["numpy", "scipy", "pandas", "matplotlib", "scikit-learn", "torch", "jax"]
HEADER = ["what", "on", "time", "others' time ÷ ours"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"Unknown part {min(unknown)!r}. Choose from {', '.join(PARTS)}.")
    if options.write and options.parts:
        parser.error("The page's table comes from one run of every part. Name none with --write.")

    os.environ["TQDM_DISABLE"] = "1"
    rows: list[Row] = []
    for part in options.parts or PARTS:
        print(f"Measuring {part}.", flush=True)
        with redirect_stdout(io.StringIO()):  # the notes and figures of what is timed
            rows += import_module(f"benchmarks.{part}").measure()
    text = f"{table(HEADER, map(Row.cells, rows))}\n\n{machine()}"
    print(f"\n{text}")
    if options.write:
        page = docs_folder() / "performance.md"
        between = re.compile(r"(?s)(?<=<!-- figures -->).*(?=<!-- end of figures -->)")
        page.write_text(between.sub(lambda _: f"\n\n{text}\n\n", page.read_text("utf-8")), "utf-8")


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    facts = [f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"]
    for blas in [pool for pool in threadpool_info() if pool["user_api"] == "blas"][:1]:
        kernel = blas.get("architecture", blas["internal_api"])
        facts.append(f"{kernel} BLAS kernel, {counted(blas['num_threads'], 'thread')}")
    versions = [f"{name} {version(name)}" for name in LIBRARIES]
    facts.append(", ".join([f"Python {platform.python_version()}", *versions]))
    return f"Measured on {'; '.join(facts)}."


if __name__ == "__main__":
    main()
