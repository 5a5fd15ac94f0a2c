"""Headless Chromium that opens local files and reaches nothing else."""

import os
import shutil
import subprocess

import pytest

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--no-proxy-server",
    # With the older "~NOTFOUND" the name still reaches the resolver, which first probes for IPv6.
    "--host-resolver-rules=MAP * ^NOTFOUND",
]


def chromium(folder, *arguments):
    """What Chromium prints. Its profile goes into `folder`."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs Chromium")
    command = [program, "--headless", "--no-sandbox", "--disable-gpu", *_OFFLINE]
    command += ["--allow-file-access-from-files", f"--user-data-dir={folder}/profile", *arguments]
    no_bus = dict.fromkeys(["DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"], "disabled:")
    done = subprocess.run(
        command, env=os.environ | no_bus, capture_output=True, check=True, timeout=100
    )
    return done.stdout.decode()
