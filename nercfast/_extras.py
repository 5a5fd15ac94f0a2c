"""Importing the libraries of the optional extras."""

import importlib
from types import ModuleType

from nercfast._errors import UsageError


def require(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import `module`, or say which extra `purpose` needs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise UsageError(
            f"{purpose} needs the '{extra}' extra ({error}). "
            f"In a clone of nercfast, run: pip install '.[{extra}]'"
        ) from error
