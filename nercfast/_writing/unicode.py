"""Text that every reader of UTF-8 accepts."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def encode(text: str) -> bytes:
    """UTF-8, with U+FFFD for a lone surrogate, which JSON input can hold."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text).encode()
