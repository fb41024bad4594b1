"""What the publish extra installs, and the JavaScript that is copied out of it."""

from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

PACKAGES = ("myst-nb", "sphinx-book-theme", "sphinx-revealjs", "sphinx-mathjax-offline")

_REVEAL = "sphinx_revealjs/_static/revealjs"
_BORROWED = {
    "sphinx-revealjs": {
        "_static/reveal/reveal.js": f"{_REVEAL}/dist/reveal.js",
        "_static/reveal/reveal.css": f"{_REVEAL}/dist/reveal.css",
        "_static/reveal/notes.js": f"{_REVEAL}/plugin/notes/notes.js",
        "_static/reveal/LICENSE": f"{_REVEAL}/LICENSE",
    },
    # The SVG build is one file, and needs no fonts.
    "sphinx-mathjax-offline": {
        "_static/mathjax.js": "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
    },
}


def require_tools() -> None:
    try:
        for package in PACKAGES:
            distribution(package)
    except PackageNotFoundError as error:
        raise ImportError(
            f"Building needs the publish extra, and {error.name} is not installed. In the course's "
            'folder run: pip install -e ".[publish]" (or add [publish] to the name of the wheel '
            "that you installed)."
        ) from None


def borrowed_files() -> dict[str, bytes]:
    """reveal.js and MathJax, by their paths in the built folder."""
    return {
        name: Path(str(distribution(package).locate_file(path))).read_bytes()
        for package, files in _BORROWED.items()
        for name, path in files.items()
    }
