"""Real processes that start at once: each is a fork of a server that has done the imports.

A fork has its own process id, streams, environment, terminal and exit status, so it can be
killed, stopped and hung up on like any other. A test of what a process imports, or of how much
memory it needs, calls `subprocess` itself. Where no server runs, every process starts afresh: in
`make soak`, in the benchmarks, and on any system but Linux.

This file imports only the standard library, since it is also the program that `forked` names.
"""

import atexit
import json
import os
import signal
import socket
import sys
from contextlib import contextmanager, suppress

_ADDRESS = "APOCRYPHA_FORK_SERVER"
_status = 1
"""How a fork will end."""


@contextmanager
def running():
    """For this process, and for the workers that it starts meanwhile."""
    import subprocess
    import tempfile

    # The path must be short, for a socket.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address := f"{folder}/forks")
        listener.listen()
        command = [sys.executable, "-m", __name__, "serve", str(listener.fileno())]
        how = {"pass_fds": [listener.fileno()], "cwd": __file__.rsplit("/", 2)[0]}
        with subprocess.Popen(command, stdin=subprocess.PIPE, **how) as server:
            listener.close()
            os.environ[_ADDRESS] = address
            try:
                yield
            finally:
                del os.environ[_ADDRESS]
                server.kill()


def _can_fork(command, env):
    """Whether it is `python -m` or `python -c`, with no setting that Python reads as it starts."""

    def for_python(variables):
        return {n: v for n, v in variables.items() if n.startswith(("PYTHON", "LC_", "LANG"))}

    is_python = command[0] == sys.executable and command[1] in ("-m", "-c")
    return _ADDRESS in env and is_python and for_python(env) == for_python(os.environ)


def forked(command, env=os.environ):
    """A command that has a fork do the work, and ends as it does. Signals do not reach the fork."""
    command = [*map(str, command)]
    if not _can_fork(command, env):
        return command
    return [sys.executable, "-IS", __file__, "relay", *command]


def start_on_terminal(command, env, cwd, terminal):
    """In a session of its own, with this descriptor as its terminal."""
    import subprocess

    if _can_fork(command, env):
        return _Fork(command, env, cwd, [terminal] * 3, on_terminal=True)
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    return subprocess.Popen(command, env=env, cwd=cwd, preexec_fn=_take_terminal, **streams)


@contextmanager
def on_pipes(command, cwd=None):
    """A process with `stdin` and `stdout`. At the end its input is closed, and it is waited for."""
    import subprocess

    command, (its_input, writing), (reading, its_output) = (
        [*map(str, command)],
        os.pipe(),
        os.pipe(),
    )
    if _can_fork(command, os.environ):
        process = _Fork(command, os.environ, cwd, [its_input, its_output, 2])
    else:
        process = subprocess.Popen(command, cwd=cwd, stdin=its_input, stdout=its_output)
    os.close(its_input)
    os.close(its_output)
    with os.fdopen(writing, "wb") as process.stdin, os.fdopen(reading, "rb") as process.stdout:
        try:
            yield process
        finally:
            process.stdin.close()
            try:
                process.wait(60)
            finally:
                process.kill()


class _Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, command, env, cwd, streams, on_terminal=False):
        self.returncode = None
        self._server = socket.socket(socket.AF_UNIX)
        self._server.connect(os.environ[_ADDRESS])
        socket.send_fds(self._server, [b"."], streams)
        request = [command[1:], dict(env), os.path.realpath(cwd or "."), on_terminal]
        self._server.sendall(json.dumps(request).encode() + b"\n")
        self.pid = self._number()

    def _number(self):
        if not (sent := self._server.recv(4)):
            raise ConnectionError("The fork server has ended.")
        return int.from_bytes(sent, signed=True)

    def wait(self, timeout=None):
        if self.returncode is None:
            self._server.settimeout(timeout)
            self.returncode = self._number()
            self._server.close()
        return self.returncode

    def poll(self):
        with suppress(BlockingIOError):
            return self.wait(0)

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _relay(*command):
    status = _Fork(command, os.environ, None, [0, 1, 2]).wait()
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    sys.exit(status)


def _serve(descriptor):
    atexit.register(_end)
    listener = socket.socket(fileno=int(descriptor))
    _wait_for_a_client(listener)
    _import_the_app()
    with _next_client(listener) as client:
        streams = socket.recv_fds(client, 1, 3)[1]
        with client.makefile() as request:
            arguments, env, cwd, on_terminal = json.loads(request.readline())
        if child := os.fork():
            for stream in streams:
                os.close(stream)
            _report_on(child, client)
    _take_streams(streams)
    if on_terminal:
        _take_terminal()
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.path[0] = cwd
    _run(*arguments)


def _import_the_app():
    import gc
    import importlib
    import pkgutil

    gc.disable()
    import apocrypha_tui
    from apocrypha_tui.core.model import Model
    from tests import textual_shortcuts

    for module in pkgutil.walk_packages(apocrypha_tui.__path__, "apocrypha_tui."):
        if not module.name.endswith("__main__"):
            # The fork that needs a broken module will say what is wrong with it.
            with suppress(Exception):
                importlib.import_module(module.name)
    for model in _subclasses(Model):
        model.model_rebuild(raise_errors=False)
    textual_shortcuts.install()
    gc.freeze()
    gc.enable()


def _subclasses(base):
    return [each for child in base.__subclasses__() for each in (child, *_subclasses(child))]


def _wait_for_a_client(listener):
    """The server ends with its standard input."""
    import select

    if sys.stdin in select.select([listener, sys.stdin], [], [])[0]:
        os._exit(0)


def _next_client(listener):
    """Returns only in a fork."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with listener:
        while True:
            _wait_for_a_client(listener)
            client = listener.accept()[0]
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return client
            client.close()


def _report_on(child, client):
    """Send its id and later its exit status. It is killed if the client goes first."""
    import threading

    def kill_when_abandoned():
        with suppress(OSError):
            client.recv(1)
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)

    with suppress(OSError):
        client.sendall(child.to_bytes(4))
        threading.Thread(target=kill_when_abandoned).start()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        client.sendall(status.to_bytes(4, signed=True))
    os._exit(0)


def _take_streams(streams):
    for number, (name, stream) in enumerate(
        zip(("stdin", "stdout", "stderr"), streams, strict=True)
    ):
        os.dup2(stream, number)
        os.close(stream)
        # Python chooses how to buffer a stream by what is behind it.
        old = getattr(sys, name)
        buffering = 1 if name == "stderr" else -1
        new = os.fdopen(number, old.mode, buffering, old.encoding, old.errors, "\n", False)
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def _take_terminal():
    import fcntl
    import termios

    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def _run(flag, program, *arguments):
    import runpy

    global _status
    sys.argv = [flag, *arguments]
    try:
        if flag == "-c":
            exec(program, {"__name__": "__main__"})
        else:
            runpy.run_module(program, run_name="__main__", alter_sys=True)
        _status = 0
    except SystemExit as leaving:
        _status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        raise


def _end():
    """After the threads and all other clean-up. Freeing each of the modules takes 0.1 seconds."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(_status)


if __name__ == "__main__":
    {"serve": _serve, "relay": _relay}[sys.argv[1]](*sys.argv[2:])
