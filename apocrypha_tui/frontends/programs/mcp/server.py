"""The MCP server: the tools, the rules as a resource, and the GM's job as a prompt."""

import inspect
from collections.abc import Iterable
from typing import Any

from mcp import MCPError
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import INTERNAL_ERROR, CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import ValidationError

from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.core.text import listing, shorten
from apocrypha_tui.frontends.crash_log import log_crash
from apocrypha_tui.frontends.programs.mcp import guide, manual, setting
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable
from apocrypha_tui.frontends.programs.mcp.tools import Tools
from apocrypha_tui.version import VERSION

RULES_URI = "table://rules"
_REFUSAL_LIMIT = 1_500


class TableServer(MCPServer[None]):
    def __init__(self, table: AssistantTable) -> None:
        self._table = table
        instructions = self._filled(guide.INSTRUCTIONS)
        super().__init__(
            "apocrypha-tui", instructions=instructions, version=VERSION, log_level=None
        )
        tools = Tools(table)
        self._parameters: dict[str, list[str]] = {}
        for tool in (*tools.writing, *tools.reading):
            self._parameters[tool.__name__] = [*inspect.signature(tool).parameters]
            hints = ToolAnnotations(
                read_only_hint=tool in tools.reading,
                destructive_hint=tool in tools.destructive,
                open_world_hint=False,
            )
            description = " ".join((inspect.getdoc(tool) or "").split())
            self.add_tool(tool, description=description, annotations=hints, structured_output=False)
        self.resource(RULES_URI, name="rules", mime_type="text/markdown")(self.rules)
        self.prompt("game_master", title="Be the game master")(self.game_master)

    async def rules(self) -> str:
        """The rules in force, with this campaign's house rules."""
        async with self._table.in_use:
            try:
                self._table.catch_up()
                return manual.rules_text(self._table)
            except Refusal as refusal:
                raise MCPError(INTERNAL_ERROR, str(refusal)) from None

    async def game_master(self) -> str:
        """How to run this campaign as its game master, with the rules in force."""
        rules = await self.rules()  # This reads the latest saves, which the job depends on.
        return f"{self._filled(guide.JOB)}\n\n{rules}"

    def _filled(self, text: str) -> str:
        table = self._table
        limits = guide.TRUSTED if table.trust else guide.LIMITS
        names = {"game": table.game.title, "campaign": table.folder.name}
        return text.format(**names, limits=limits, setting=setting.guidance(table.bus))

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        """Calls are carried out in the order in which they came, but none waits for a `wait`."""
        try:
            self._require_known(name, arguments)
            if name == Tools.wait.__name__:
                return await super().call_tool(name, arguments, context)
            async with self._table.in_use:
                self._table.catch_up()
                return await super().call_tool(name, arguments, context)
        except Refusal as refusal:
            raise ToolError(shorten(str(refusal), _REFUSAL_LIMIT)) from None
        except ToolError as error:
            raise ToolError(shorten(str(_as_refusal(error)), _REFUSAL_LIMIT)) from None

    def _require_known(self, tool: str, arguments: Iterable[str]) -> None:
        """The SDK drops an argument that it does not know, which may be a misspelt "secret"."""
        if (known := self._parameters.get(tool)) is None:
            raise Refusal(
                f'There is no tool "{shorten(tool)}": use {listing(self._parameters, "or")}.'
            )
        for argument in arguments:
            if argument not in known:
                remedy = f"it takes {listing(known)}" if known else "it takes none"
                raise Refusal(f'"{tool}" has no argument "{shorten(argument)}": {remedy}.')


def _as_refusal(error: ToolError) -> Refusal:
    match error.__cause__:
        case Refusal() as refusal:
            return refusal
        case ValidationError() as invalid:
            return Refusal(f"Those arguments do not fit ({explain(invalid)}): change that one.")
        case fault:
            log_crash(fault or error)
            return Refusal('The table failed, and has logged why: "show" says how things stand.')
