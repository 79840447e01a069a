import asyncio
import json

from asgiref.testing import ApplicationCommunicator

from chatbot import asgi


def talk(
    *frames, origin=b"http://localhost:8000", path="/ws/chat", query=b"", client="127.0.0.1", headers=()
):
    """The replies to some frames on one socket, or None if it is refused. A close ends them with its code."""

    async def run():
        scope = {
            "type": "websocket",
            "path": path,
            "query_string": query,
            "headers": [*headers, *([(b"origin", origin)] if origin else [])],
            "client": (client, 1),
        }
        socket = ApplicationCommunicator(asgi.application, scope)
        await socket.send_input({"type": "websocket.connect"})
        accepted = (await socket.receive_output(10))["type"] == "websocket.accept"
        replies = []
        for frame in frames if accepted else ():
            kind = "bytes" if isinstance(frame, bytes) else "text"
            await socket.send_input({"type": "websocket.receive", kind: frame})
            event = await socket.receive_output(10)
            if event["type"] == "websocket.close":
                replies.append(event.get("code"))
                break
            replies.append(json.loads(event["text"]))
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait()
        return replies if accepted else None

    return asyncio.run(run())
