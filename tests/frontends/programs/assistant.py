"""An assistant's end of `apocrypha-tui mcp`: the SDK's own client, and a real subprocess."""

import os
import tempfile
from contextlib import ExitStack, closing, contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.fork_server import forked
from tests.support import APP, ROOT


class Assistant:
    def __init__(self, portal, client):
        self.run, self.client = portal.call, client
        self._portal = portal

    def begin(self, tool, **arguments):
        """Returns a future, without waiting for the reply."""
        return self._portal.start_task_soon(self.client.call_tool, tool, arguments)

    def attempt(self, tool, **arguments):
        """Whether it was done, and the reply."""
        result = self.begin(tool, **arguments).result()
        return not result.is_error, "".join(part.text for part in result.content)

    def call(self, tool, **arguments):
        done, text = self.attempt(tool, **arguments)
        assert done, text
        return text

    def refused(self, tool, **arguments):
        done, text = self.attempt(tool, **arguments)
        assert not done, text
        return text

    def send(self, *commands):
        return [self.call("send", command=command) for command in commands][-1]


@contextmanager
def assistant_at(data_dir, campaign="Salt", *flags, app=APP, cwd=None, env=None, **client_options):
    """It fails if the server writes anything to standard error."""
    env = env or dict(os.environ)
    command, *args = forked([*app, "--data-dir", data_dir, "mcp", campaign, *flags], env)
    server = StdioServerParameters(command=command, args=args, env=env, cwd=cwd or ROOT)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as errors:
        client = Client(stdio_client(server, errors), read_timeout_seconds=120, **client_options)
        # Closed like this, the client does not wrap a test's failure in exception groups.
        with start_blocking_portal() as portal, closing(ExitStack()) as stack:
            stack.enter_context(portal.wrap_async_context_manager(client))
            yield Assistant(portal, client)
        errors.seek(0)
        assert errors.read() == ""
