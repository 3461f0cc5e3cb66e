"""Converting a picture in a process of its own, for the app.

A thread would share Python's lock with the keys, and leave the app with the memory that it took.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.pictures.files.copies import Converted


def converted_here(path: Path, called: str) -> Converted:
    from apocrypha_tui.features.pictures.files.converting import converted

    return converted(path, called)


def converted_apart(path: Path, called: str) -> Converted:
    """It waits for the process, so call it in a thread."""
    try:
        # With -P, no module is taken from whatever folder the GM happens to be in.
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps([str(path), called]).encode(),
            capture_output=True,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
    except OSError:
        return converted_here(path, called)
    if done.returncode:
        raise Refusal(f"{called} could not be converted: save it again, or make it smaller.")
    head, _, data = done.stdout.partition(b"\n")
    if isinstance(answer := json.loads(head), str):
        raise Refusal(answer)
    return Converted(data, *answer)


def _answer() -> bytes:
    """A line of JSON, with a refusal or the copy's format and size, and then the copy."""
    path, called = json.loads(sys.stdin.buffer.read())
    try:
        data, *about = converted_here(Path(path), called)
    except Refusal as refusal:
        return json.dumps(str(refusal)).encode()
    return json.dumps(about).encode() + b"\n" + data


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)
    sys.stdout.buffer.write(_answer())
