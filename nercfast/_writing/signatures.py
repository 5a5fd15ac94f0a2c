"""Telling an earlier output from a transcript, which may have the same extension."""

import os
import re

from nercfast._writing.formats import BOM, CSV_HEAD

CONLL = "-DOCSTART-\tsource="
PAGE = '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="nercfast">\n'
PARQUET_KEY = b"nercfast.entities"

_STRING = rb'"(?:[^"\\]|\\.)*+"'
_JSON_LINE = re.compile(
    rb'\{"source":%b,"id":(?:null|%b),"start":\d+,"end":\d+,"label":%b,"text":%b,"score":'
    % ((_STRING,) * 4)
)
_WINDOW = 8192


def is_output(path: str) -> bool:
    """Whether `nercfast tag` wrote the regular file at `path`."""
    try:
        with open(path, "rb", buffering=0) as file:
            head = file.read(_WINDOW)
            if head.startswith(b"PAR1"):
                # The footer's key-value pairs stand last but for a few short fields.
                file.seek(max(file.seek(0, os.SEEK_END) - _WINDOW, 0))
                return PARQUET_KEY in file.read(_WINDOW)
    except OSError:
        return False  # Whoever reads it next reports why.
    heads = (CSV_HEAD, BOM + CSV_HEAD, CONLL.encode(), PAGE.encode())
    return head.startswith(heads) or _JSON_LINE.match(head) is not None
