"""The hidden service through which the console corrects the home, and fetches a piece's picture."""

from __future__ import annotations

import asyncio
import base64
import json
import time
from typing import Any

from planbridge_msgs.srv import ConsoleRequest
from pydantic import BaseModel, ValidationError

from planbridge_bridge.config.safety import SafetyConfig
from planbridge_bridge.ros.async_services import AsyncServices
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.sensing.corrections import correct
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.store.home_edits import Edit, EditError
from planbridge_protocol.messages import Json

MAX_WAITING = 4  # each holds a thread


class HomeRequest(BaseModel):
    """A request from the console: either a correction, or one for a picture."""

    edit: Edit | None = None
    picture_of: str = ""


class HomeService:
    """Serves the console's requests about the home.

    Made on the ROS thread. No skill and no typed request leads here, so no plan or program can lift a zone.
    """

    def __init__(self, node: Any, ros: RosThread, senses: Senses, safety: SafetyConfig) -> None:
        self._senses, self._safety, self._waiting = senses, safety, 0
        AsyncServices(node, ros).serve(ConsoleRequest, "~/_console/home_requests", self._fill)

    async def _fill(self, request: Any, response: Any) -> None:
        answer: Json = {"error": "The bridge is busy with other changes. Try again."}
        if self._waiting < MAX_WAITING:
            self._waiting += 1
            try:
                answer = await asyncio.to_thread(self._answer, request.request)
            finally:
                self._waiting -= 1
        response.response = json.dumps(answer)

    def _answer(self, text: str) -> Json:
        try:
            request, began = HomeRequest.model_validate_json(text), time.time()
            if not request.edit:
                return {"jpeg": base64.b64encode(self._senses.home_files.picture(request.picture_of) or b"").decode()}
            correct(self._senses, self._safety, request.edit)
        except ValidationError as invalid:
            return {"error": f"The bridge cannot read that request: {invalid.errors()[0]['msg']}."}
        except EditError as error:
            return {"error": str(error)}
        return {"name": request.edit.final_name, "as_of": began}
