"""Lists that people make: a name a line, perhaps with its kind or its population."""

from collections.abc import Iterator

from nercfast._reading.name_lists_rows import (
    NAME,
    PLACE,
    SEPARATORS,
    Entry,
    Listing,
    cells,
    column_names,
    count_in,
    level_of,
)

_TITLE_LINES = 10
_NAMES = ("name", "names", "place", "city", "place_name", "city_name", "entity", "term")
_KINDS = ("kind", "type", "label", "category")
_COUNTS = ("population", "pop", "count", "frequency")
_SHAPE = "Write a name a line, then a tab and its kind or population if it has one."


def plain_names(listing: Listing) -> Iterator[Entry]:
    """With a header the columns are known by name, and without one by what they hold."""
    for index, (_, line) in enumerate(listing.head[:_TITLE_LINES]):
        for separator in SEPARATORS:
            header = column_names(line, separator)
            if index == 0 and header in (["name"], ["names"]):
                return _bare(listing, 1)
            # Further down, `City<TAB>team` is a row like any other.
            known = (index == 0 and len(header) > 2) or not {*header}.isdisjoint(_KINDS + _COUNTS)
            if known and not {*header}.isdisjoint(_NAMES):
                return _headed(listing, separator, index + 1, header)
    return _bare(listing, 0)


def _headed(listing: Listing, separator: str, skip: int, header: list[str]) -> Iterator[Entry]:
    def first(known: tuple[str, ...]) -> int:
        return next((header.index(name) for name in known if name in header), len(header))

    name, kind, count = first(_NAMES), first(_KINDS), first(_COUNTS)
    of_places = header[name].startswith(("place", "city")) or not {*header}.isdisjoint(_COUNTS[:2])
    default = PLACE if of_places else NAME
    for number, row in listing.rows(separator, skip, 1):
        if any(map(str.strip, row[len(header) :])):
            raise listing.error(
                number,
                f"{len(row)} columns, where the header has {len(header)}. "
                f"Put double quotes around a cell that holds {separator!r}.",
            )
        row += [""] * (len(header) + 1 - len(row))
        if text := row[name].strip():
            yield text, row[kind].strip() or default, listing.level(number, row[count])


def _bare(listing: Listing, skip: int) -> Iterator[Entry]:
    sample = [line for _, line in listing.head[skip:] if not _is_comment(line)]
    if sample and sample[0].lstrip().startswith(('{"', '["', "[{", "<?xml", "<!", "<html")):
        raise listing.error(listing.head[skip][0], f"this is not a list of names. {_SHAPE}")
    separator = _separator(listing.name, sample)
    # Where some names have a population, or all have room for one, the others are places too.
    seconds = [row[1].strip() for line in sample if len(row := cells(line, separator)) == 2]
    default = PLACE if seconds and all(count_in(cell) is not None for cell in seconds) else NAME
    for number, line in listing.lines(skip):
        if line[0] == "#" and _is_comment(line):
            continue
        name, *others = cells(line, separator)
        kind, count = "", 0.0
        for cell in others:
            if not cell:
                continue
            value = count_in(cell)
            if value is None and not kind and cell.lstrip()[0].isalpha():
                kind = cell.strip()
            elif value is not None and not (value and count):
                count = count or value
            else:
                raise listing.error(
                    number,
                    f"{cell[:40]!r} is neither the name's one kind nor its population. {_SHAPE} "
                    "Or give the table a header, with columns called name, kind and population.",
                )
        if name := name.strip():
            yield name, kind or (PLACE if count else default), level_of(count)
        elif kind or count:
            raise listing.error(number, f"the first column is empty. {_SHAPE}")


def _separator(name: str, sample: list[str]) -> str:
    """A comma is part of a name, as in `Washington, D.C.`, unless the file says that it is CSV."""
    if any("\t" in line for line in sample):
        return "\t"
    for separator in ";|":
        if len(sample) > 1 and all(separator in line for line in sample):
            return separator
    rows = [cells(line, ",") for line in sample]
    is_csv = name.lower().endswith((".csv", ".csv.gz"))
    counted = len(rows) > 1 and all(len(row) > 1 and count_in(row[-1]) is not None for row in rows)
    return "," if counted or (is_csv and all(len(row) > 1 for row in rows)) else "\t"


def _is_comment(line: str) -> bool:
    """`#1 Auto Parts` is a name."""
    return line == "#" or line.startswith(("# ", "##"))
