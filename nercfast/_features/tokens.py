"""The tokeniser, for code that needs the tokens themselves."""

from nercfast._native.engine import token_spans

__all__ = ["token_spans"]
