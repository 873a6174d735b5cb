"""A model's answer to a question from the camera's picture. It is passed on as hearsay, and nothing keeps it."""

from __future__ import annotations

import base64

from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.task.context import ExecutionContext

MAX_PICTURE_CHARS = 2**22  # as Base64
MAX_ANSWER_CHARS = 400
_TYPES = {b"\xff\xd8\xff": "jpeg", b"\x89PNG": "png"}
_RULES = (
    "This picture is from a robot's camera. Answer the question from it alone, in one or two short sentences, in the "
    "language of the question. If the picture does not show the answer, say so."
)


async def answer_from_the_picture(endpoint: Endpoint, context: ExecutionContext, question: str) -> str:
    """Nothing if the robot has no picture. Raises ModelError."""
    if not (url := next(filter(None, map(_data_url, await context.robot.pictures())), "")):
        return ""
    content = [{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": question}]
    answer = await endpoint.complete([{"role": "system", "content": _RULES}, {"role": "user", "content": content}])
    words = " ".join(answer.encode(errors="replace").decode().split())  # JSON can hold half a character
    words = words if len(words) <= MAX_ANSWER_CHARS else f"{words[:MAX_ANSWER_CHARS]}…"
    return context.wording.say("from_a_picture", words=words)


def _data_url(image: str) -> str:
    """Only a JPEG or a PNG is sent. A server would fetch any address that a robot gave in its place."""
    try:
        data = base64.b64decode(image.rpartition(",")[2]) if len(image) <= MAX_PICTURE_CHARS else b""
    except ValueError:
        return ""
    kind = next((kind for start, kind in _TYPES.items() if data.startswith(start)), "")
    return kind and f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
