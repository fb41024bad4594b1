"""Finding and redirecting the links in Markdown that lead to local files."""

import re
from collections.abc import Callable

_LINK = re.compile(
    r"(?P<literal>```.*?```|`[^`\n]+`|\$\$.*?\$\$|\$[^$\n]+\$)"
    r"|(?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"""\((?P<target><[^>\n]+>|[^\s()]+)(?P<tip>\s+"[^"]*")?\)"""
    r"""|(?P<tag><(?:img|a)\b[^>]*?\b(?:src|href)=["'])(?P<source>[^"']+)""",
    re.DOTALL,
)


def relink(markdown: str, resolve: Callable[[str], str | None]) -> str:
    """Give each local link its new target. One that has none becomes plain text."""

    def replace(link: re.Match[str]) -> str:
        target = (link["target"] or link["source"] or "").strip("<>")
        if link["literal"] or re.match(r"(?!attachment:)[a-zA-Z][\w+.-]*:|//", target):
            return link[0]
        new = resolve(target)
        if link["tag"]:
            return link["tag"] + (new or target)
        text = relink(link["text"], resolve)
        return f"{link['image']}[{text}]({new}{link['tip'] or ''})" if new else text

    return _LINK.sub(replace, markdown)
