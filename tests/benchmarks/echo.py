"""The yardstick for a phone: a page whose button sends a message, and shows its echo."""

import socket

from aiohttp import web

PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<button hidden>Roll</button><main></main>
<script>
const socket = new WebSocket(`ws://${location.host}/socket`);
const [button, main] = document.querySelectorAll("button, main");
socket.onopen = () => (button.hidden = false);
button.onclick = () => socket.send("Rolled");
socket.onmessage = ({ data }) => {
  const result = document.createElement("p");
  main.append(Object.assign(result, { className: "result", textContent: data }));
};
</script>
"""


async def page(_):
    return web.Response(text=PAGE, content_type="text/html")


async def echo(request):
    ws = web.WebSocketResponse(compress=False)
    await ws.prepare(request)
    async for frame in ws:
        await ws.send_str(frame.data)
    return ws


if __name__ == "__main__":
    app = web.Application()
    app.add_routes([web.get("/", page), web.get("/socket", echo)])
    web.run_app(app, sock=socket.create_server(("127.0.0.1", 0)))
