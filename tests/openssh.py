"""The real OpenSSH client and server, which read nothing of the user's and stay on loopback."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.terminal import Terminal

SSHD = shutil.which("sshd", path=os.pathsep.join(["/usr/sbin", *os.get_exec_path()]))

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="there is no ssh client here")
needs_sshd = pytest.mark.skipif(
    not (SSHD and shutil.which("ssh")), reason="there is no sshd here: install openssh-server"
)


def options(folder, port):
    settings = {
        "Port": port,
        "UserKnownHostsFile": folder / "known_hosts",
        "GlobalKnownHostsFile": "/dev/null",
        "StrictHostKeyChecking": "accept-new",
        "IdentityAgent": "none",
        "IdentitiesOnly": "yes",
        "IdentityFile": folder / "id",
    }
    return ["-F", "/dev/null", *(f"-o{name}={value}" for name, value in settings.items())]


def answering(folder, code):
    """An environment in which ssh gives `code` whenever it is asked for a password."""
    askpass = folder / "askpass"
    if not askpass.exists():
        askpass.write_text('#!/bin/sh\nprintf "%s\\n" "$JOIN_CODE"\n')
        askpass.chmod(0o700)
    return {"SSH_ASKPASS": askpass, "SSH_ASKPASS_REQUIRE": "force", "JOIN_CODE": code}


@contextmanager
def server(folder):
    """OpenSSH's server on a free loopback port, for this user's key alone. Yields the port."""
    for key in ("id", "host_key"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True
        )
    if os.geteuid() == 0:
        # Debian's service makes this as it starts, and a container never starts it.
        with suppress(OSError):
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    settings = {
        "HostKey": folder / "host_key",
        "AuthorizedKeysFile": folder / "id.pub",
        "AuthenticationMethods": "publickey",
        "DisableForwarding": "yes",
        "PermitUserRC": "no",
        "PidFile": "none",
        "StrictModes": "no",
    }
    flags = [f"-o{name}={value}" for name, value in settings.items()]
    for _ in range(5):  # Another test may take the port between our look and the server's.
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [SSHD, "-D", "-e", "-f", "/dev/null", f"-oListenAddress=127.0.0.1:{port}", *flags]
        with Terminal(command) as sshd:
            sshd.wait_until(lambda: re.search("Server listening|Cannot bind", sshd.text), "sshd")
            if "Server listening" in sshd.text:
                yield port
                return
    raise AssertionError(f"sshd found no free port:\n{sshd.text}")
