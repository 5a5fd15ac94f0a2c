"""Tables in Markdown, and putting them into a page."""

import re
from collections.abc import Iterable, Sequence


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A float gets one decimal."""
    cells = ([f"{x:.1f}" if isinstance(x, float) else str(x) for x in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells])


def placed(page: str, name: str, table: str) -> str:
    """The page with a new table under the comment that names it."""
    slot = re.compile(rf"(?<=<!-- table: {name} -->\n\n)(?:\|.*\n)+")
    page, count = slot.subn(lambda old: table + "\n", page)
    if count != 1:
        raise ValueError(f"The page needs one table under <!-- table: {name} -->.")
    return page
