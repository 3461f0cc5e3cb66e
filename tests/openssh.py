"""The real OpenSSH client, set to read nothing of the user's and to reach loopback only."""

import shutil

import pytest

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="there is no ssh client here")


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
