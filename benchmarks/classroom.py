"""A class on one laptop: 30 visitors move a slider every 5 s while two of them also train on uploads.

The visitors speak Streamlit's own protocol over loopback, so the cost of 30 browsers does not fall on the server's
machine. A picture's time runs from sending the slider's value to receiving the new run. Give the seconds to run for.
"""

import asyncio
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import requests
import websockets
from report import table
from server import dashboard, family
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

VISITORS, TRAINERS, PAUSE = 30, 2, 5.0


class Visitor:
    def __init__(self, socket: Any, page: str) -> None:
        self.socket, self.page = socket, page
        self.session = self.query = ""
        self.widgets: dict[str, Any] = {}  # by label
        self.errors: list[str] = []
        self.events: asyncio.Queue[Any] = asyncio.Queue()
        self.listening = asyncio.create_task(self.listen())

    async def listen(self) -> None:
        async for raw in self.socket:
            message = ForwardMsg.FromString(raw)
            self.session = message.new_session.initialize.session_id or self.session
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            element = message.delta.new_element
            kind = element.WhichOneof("type")
            if kind in ("slider", "button", "file_uploader"):
                widget = getattr(element, kind)
                self.widgets[widget.label.split(" (")[0]] = widget
            if kind == "exception" or (kind == "alert" and element.alert.format == element.alert.ERROR):
                self.errors.append(str(element))
            self.events.put_nowait(message)

    async def until(self, wanted: Callable[[Any], bool]) -> Any:
        while not wanted(message := await asyncio.wait_for(self.events.get(), 240)):
            pass
        return message

    async def act(self, change: Callable[[Any], Any] | None = None) -> None:
        """Changes a widget, and waits for the picture, pressing Train if the page asks for that."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        if change:
            change(message.rerun_script.widget_states.widgets.add())
        self.events = asyncio.Queue()
        await self.socket.send(message.SerializeToString())
        await self.until(lambda news: news.HasField("new_session"))
        news = await self.until(
            lambda news: (
                news.delta.new_element.HasField("bidi_component")
                or (news.delta.new_element.button.label.startswith("Train") and not pressed(message))
            )
        )
        if news.delta.new_element.HasField("button"):
            await self.act(lambda state: state.MergeFrom(type(state)(id=self.widgets["Train"].id, trigger_value=True)))

    async def slide(self, label: str, value: float) -> None:
        def change(state: Any) -> None:
            state.id = self.widgets[label].id
            state.double_array_value.data.append(value)

        await self.act(change)

    async def upload(self, host: str, content: bytes) -> None:
        request = BackMsg()
        request.file_urls_request.request_id, request.file_urls_request.session_id = "1", self.session
        request.file_urls_request.file_names.append("mine.csv")
        await self.socket.send(request.SerializeToString())
        urls = (await self.until(lambda news: news.HasField("file_urls_response"))).file_urls_response.file_urls[0]
        http = requests.Session()
        http.trust_env = False
        http.headers["X-Xsrftoken"] = http.get(f"http://{host}/_stcore/health").cookies["_streamlit_xsrf"]
        sent = await asyncio.to_thread(
            http.put, f"http://{host}{urls.upload_url}", files={"file": ("mine.csv", content)}
        )
        sent.raise_for_status()

        def change(state: Any) -> None:
            state.id = self.widgets["Or drop your own file"].id
            state.file_uploader_state_value.uploaded_file_info.add(
                file_id=urls.file_id, name="mine.csv", file_urls=urls
            )

        await self.act(change)


def pressed(message: Any) -> bool:
    return any(state.trigger_value for state in message.rerun_script.widget_states.widgets)


def a_table(seed: int) -> bytes:
    X = np.random.default_rng(seed).uniform(-1, 1, (20_000, 12))
    return (
        pd.DataFrame(X).add_prefix("x").assign(y=np.sin(3 * X[:, 0]) * X[:, 1] + X[:, 2]).to_csv(index=False).encode()
    )


async def attend(host: str, number: int, end: float, times: list[float], training: bool) -> list[str]:
    dice = random.Random(number)
    page = "BP_network" if training else "Fish" if number % 3 else "Beetle"
    await asyncio.sleep(dice.uniform(0, PAUSE))
    async with websockets.connect(
        f"ws://{host}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    ) as socket:
        visitor = Visitor(socket, page)
        await visitor.act()
        if training:
            await visitor.upload(host, a_table(number))
        while (began := time.monotonic()) < end:
            if training:
                await visitor.slide("Hidden nodes", dice.randint(5, 25))
            elif page == "Beetle":
                await visitor.slide("Eta", dice.uniform(0.8, 1))
            else:
                await visitor.slide(*dice.choice([("Fish", dice.randint(10, 200)), ("Crowding", dice.random())]))
            times.append(time.monotonic() - began)
            await asyncio.sleep(0 if training else began + PAUSE - time.monotonic())
        return visitor.errors


async def lesson(host: str, server: Any, seconds: float) -> None:
    end, pictures, fits, memory = time.monotonic() + seconds, [], [], []
    visits = [attend(host, n, end, pictures, False) for n in range(VISITORS)]
    everyone = asyncio.gather(*visits, *(attend(host, n, end, fits, True) for n in range(TRAINERS)))
    while time.monotonic() < end and not everyone.done():
        memory.append(sum(process.memory_info().rss for process in family(server)) / 1e6)
        await asyncio.sleep(1)
    errors = [error for each in await everyone for error in each]
    table(
        ["pictures", "median s", "95% within s", "slowest s", "trainings", "errors", "peak MB in each fifth"],
        [[len(pictures), *np.quantile(pictures, [0.5, 0.95, 1]), len(fits), len(errors),
          ", ".join(f"{part.max():.0f}" for part in np.array_split(memory, 5))]],
    )  # fmt: skip
    print(*errors[:3], sep="\n")


if __name__ == "__main__":
    with dashboard() as (host, server):
        asyncio.run(lesson(host, server, float(sys.argv[1]) if len(sys.argv) > 1 else 300))
