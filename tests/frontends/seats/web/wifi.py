"""A relay on loopback between a browser and a served table, which fails as a room's Wi-Fi does."""

import asyncio
from contextlib import suppress


class Wifi:
    def __init__(self, table):
        self._table, self._address = table, table.hosting.web.address
        self._links, self._reachable = [], True
        self._server = table.run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()
        self._table.call(self._server.close)

    def link(self, name):
        return self._table.link(name).replace(self._table.url, self.url)

    def drop(self):
        """Every connection is closed, and no new one is made until `restore`."""

        def abort():
            self._reachable = False
            for link in self._links:
                for writer in link["writers"]:
                    writer.transport.abort()

        self._table.call(abort)

    def go_silent(self, *, to_table=True):
        """Open connections stay open and carry nothing, as a sleeping phone's do. New ones work."""
        for link in self._links:
            link.update(to_phone=False, to_table=not to_table)

    def restore(self):
        self._reachable = True

    async def _relay(self, from_phone, to_phone):
        link = {"writers": [to_phone], "to_phone": True, "to_table": True}

        async def carry(reader, writer, way):
            with suppress(OSError):
                while data := await reader.read(65_536):
                    if link[way]:
                        writer.write(data)
            if link[way]:
                writer.close()

        with suppress(OSError, asyncio.CancelledError):
            if self._reachable:
                self._links.append(link)
                from_table, to_table = await asyncio.open_connection(*self._address)
                link["writers"].append(to_table)
                await asyncio.gather(
                    carry(from_phone, to_table, "to_table"), carry(from_table, to_phone, "to_phone")
                )
        for writer in link["writers"]:
            writer.close()
