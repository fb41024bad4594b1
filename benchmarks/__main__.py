"""Run the chosen parts, print their tables and, if asked, put them into the docs."""

import argparse
import os
import platform
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_info  # type: ignore[import-untyped]

from nncourse.commands.resources import docs_folder

# Each part is a module with a report(), and names the libraries that its figures depend on.
PARTS = {
    "peers": ["numpy", "scikit-learn", "torch", "jax"],
    "heads": ["numpy", "scipy", "torch"],
    "lessons": ["numpy", "matplotlib"],
    "interfaces": ["numpy", "matplotlib"],
    "tables": ["numpy", "scipy", "pandas"],
    "checker": ["numpy"],
    "build": [],
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--write", action="store_true", help="update the tables in docs/")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"Unknown part {min(unknown)!r}. Choose from {', '.join(PARTS)}.")

    os.environ["TQDM_DISABLE"] = "1"
    for part in options.parts or PARTS:
        tables = import_module(f"benchmarks.{part}").report()
        text = f"{tables}\n\n{machine(PARTS[part])}"
        print(f"## {part}\n\n{text}\n", flush=True)
        if options.write:
            replace_section(part, text)


def machine(libraries: list[str]) -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    facts = [f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"]
    for blas in [pool for pool in threadpool_info() if pool["user_api"] == "blas"][:1]:
        kernel = blas.get("architecture", blas["internal_api"])
        facts.append(f"{kernel} BLAS kernel, {blas['num_threads']} thread(s)")
    versions = [f"{name} {version(name)}" for name in libraries]
    facts.append(", ".join([f"Python {platform.python_version()}", *versions]))
    return f"Measured on {'; '.join(facts)}."


def replace_section(part: str, text: str) -> None:
    """Put the text between the part's two markers, on whichever page has them."""
    opening, closing = f"<!-- {part} -->", f"<!-- end of {part} -->"
    for page in docs_folder().glob("*.md"):
        before, _, rest = page.read_text(encoding="utf-8").partition(opening)
        _, found, after = rest.partition(closing)
        if found:
            page.write_text(f"{before}{opening}\n\n{text}\n\n{closing}{after}", encoding="utf-8")
            return
    print(f"No page has {opening} and {closing}, so copy these figures by hand.\n")


if __name__ == "__main__":
    main()
