"""An address for every passage of the built pages, so that search and the glossary lead to it."""

import json
import posixpath
import re
from dataclasses import dataclass
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

_ARTICLE = re.compile(r'<article class="bd-article">.*</article>', re.DOTALL)
_PASSAGES = ["h1", "h2", "h3", "h4", "p", "tr", "pre"]
GLOSSARY = "docs/glossary.html"


@dataclass(frozen=True)
class Passage:
    anchor: str
    heading: str
    text: str
    terms: str  # its words in bold, which is how a lesson defines one
    folded: bool  # it may be an answer, so search finds it but does not quote it


def with_passages(files: dict[str, bytes]) -> dict[str, bytes]:
    """The built site, with anchors in its lessons and docs, and our search index for Sphinx's."""
    names = [name for name in files if re.fullmatch(r"(notebooks|docs)/.*\.html", name)]
    names.sort(key=lambda name: name.startswith("docs"))  # the glossary needs the lessons' passages
    pages: dict[str, list[Passage]] = {}
    for name in names:
        html = files[name].decode()
        [found] = _ARTICLE.findall(html)
        article = BeautifulSoup(found, "html.parser")
        pages[name] = _passages(article)
        if name == GLOSSARY:
            _link_to_definitions(article, pages)
        files[name] = html.replace(found, str(article)).encode()
    index = json.dumps({name: list(map(vars, passages)) for name, passages in pages.items()})
    return files | {"searchindex.js": f"search({index});\n".encode()}


def _passages(article: Tag) -> list[Passage]:
    passages: list[Passage] = []
    heading = ""
    for number, element in enumerate(article.find_all(_PASSAGES)):
        if element.find_parent(["tr", "summary"]) or "nn-links" in element.get_attribute_list(
            "class"
        ):
            continue
        text = " ".join(element.get_text(" " if element.name == "tr" else "").split())
        if element.name.startswith("h"):
            heading = text = text.removesuffix("#")
        # A browser opens a fold to show an anchor inside it, so the anchor is the fold's own.
        folds = element.find_parents("details")
        anchor = (folds[-1] if folds else element).attrs.setdefault("id", f"passage-{number}")
        terms = " ".join(bold.get_text() for bold in element.find_all("strong"))
        passages.append(Passage(str(anchor), heading, text, terms, bool(folds)))
    return passages


def _link_to_definitions(glossary: Tag, pages: dict[str, list[Passage]]) -> None:
    """Lead from each term to where its lesson puts it in bold, or else first uses it."""
    for row in glossary.select("tbody tr"):
        term = re.split(r"[,;]| \(", row.select("td")[0].get_text())[0].strip().lower()
        word = re.compile(rf"(?<!\w){re.escape(term.removesuffix('ing'))}")
        for link in row.select("a:not([href*='#'])"):
            passages = pages.get(posixpath.normpath(f"docs/{unquote(str(link['href']))}"), [])
            found = [passage for passage in passages if word.search(passage.terms.lower())]
            found += [passage for passage in passages if word.search(passage.text.lower())]
            if found:
                link["href"] = f"{link['href']}#{found[0].anchor}"
