"""Checking the address of a Ray cluster, before the seconds that importing Ray takes."""

import socket
from urllib.parse import urlsplit

from nercfast._errors import Error, UsageError

_CONNECT_SECONDS = 10


def check_reachable(address: str) -> None:
    """Ray itself tries a dead address for many minutes, and starts a cluster for some others."""
    if address == "auto":
        return
    advice = "Give the HOST:PORT that `ray start --head` printed, or auto on one of the nodes."
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port:
        raise UsageError(f"--ray {address!r} is not the address of a cluster. {advice}")
    try:
        socket.create_connection((host, port), _CONNECT_SECONDS).close()
    except OSError as error:
        raise Error(
            f"--ray {address}: nothing answers ({error.strerror or error}). {advice}"
        ) from error
