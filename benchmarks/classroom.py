"""A bounded load test on this machine: simulated students speak Streamlit's own protocol.

python -m benchmarks.classroom
"""

import asyncio
import json
import random
import time
from contextlib import suppress

import numpy as np
import psutil
from playwright.async_api import async_playwright
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.screen import big_file
from tests.server import CHROMIUM, serving

PLACES = [
    *(("walkthroughs", f"example={name}") for name in ("tennis", "restaurant", "students", "loan")),
    *(("builder", f"table={name}") for name in ("titanic", "tennis", "iris", "penguins")),
]


class Student:
    """Presses Next in a walkthrough, or clicks nodes in the builder."""

    def __init__(self, socket: ClientConnection, number: int) -> None:
        self.socket, self.dice = socket, random.Random(number)
        self.page, self.query = PLACES[number % len(PLACES)]
        self.buttons: dict[str, str] = {}
        self.tree, self.nodes = "", []

    async def act(self) -> None:
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self.page, self.query
        if self.page == "walkthroughs" and self.buttons:
            button = self.buttons.get("Next →") or self.buttons["First"]
            state.widget_states.widgets.add(id=button, trigger_value=True)
        elif self.nodes:
            state.widget_states.widgets.add(id=self.tree, json_value="{}")
            click = json.dumps([{"event": "node", "value": self.dice.choice(self.nodes)}])
            state.widget_states.widgets.add(
                id=_make_trigger_id(self.tree, "events"), json_trigger_value=click
            )
        await self.socket.send(message.SerializeToString())
        self.buttons = {}
        await asyncio.wait_for(self._read_page(), 60)

    async def _read_page(self) -> None:
        while (reply := ForwardMsg.FromString(await self.socket.recv())).WhichOneof(
            "type"
        ) != "script_finished":
            element = reply.delta.new_element
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            elif element.HasField("exception"):
                raise RuntimeError("a page showed an error")
            elif element.HasField("button") and not element.button.disabled:
                self.buttons[element.button.label] = element.button.id
            elif element.HasField("bidi_component"):
                self.tree = element.bidi_component.id
                self.nodes = json.loads(element.bidi_component.json)["names"]


async def attend(address: str, number: int, actions: int, pause: float, waits: list[float]) -> None:
    async with connect(
        address.replace("http", "ws") + "_stcore/stream", max_size=None, proxy=None
    ) as socket:
        student = Student(socket, number)
        await asyncio.sleep(student.dice.uniform(0, 2 * pause))
        await student.act()
        seen = {student.query}
        for _ in range(actions):
            await asyncio.sleep(pause * student.dice.uniform(0.5, 1.5))
            start = time.perf_counter()
            await student.act()
            waits.append(time.perf_counter() - start)
            seen.add(student.query)
        assert len(seen) > 1, "the clicks had no effect"


async def lesson(address: str, students: int, actions: int, pause: float = 5) -> str:
    waits: list[float] = []
    await asyncio.gather(*(attend(address, n, actions, pause, waits) for n in range(students)))
    median, p95, most = np.percentile(waits, [50, 95, 100]) * 1000
    return f"{len(waits)} actions, median {median:.0f} ms, p95 {p95:.0f} ms, slowest {most:.0f} ms"


async def heavy_visitor(address: str) -> None:
    """Uploads 100,000 rows, and grows a tree with no depth limit by each algorithm."""
    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(**CHROMIUM)).new_page()
        page.set_default_timeout(120_000)
        await page.goto(f"{address}builder")
        await page.get_by_role("button", name="Upload").click()
        await page.locator("input[type=file]").set_input_files(await asyncio.to_thread(big_file))
        await page.get_by_text("75,000 training rows").wait_for()
        for box, option in [
            ("Max depth", "No limit"),
            *(("Algorithm", name) for name in ("ID3", "C4.5", "CHAID")),
        ]:
            before, start = await page.locator(".say").inner_text(), time.perf_counter()
            await page.get_by_role("combobox", name=box).click()
            await page.get_by_role("option", name=option).click()
            await page.locator(".say").filter(has_not_text=before).wait_for()
            print(f"  100,000 rows, {option}: {time.perf_counter() - start:.1f} s", flush=True)


async def main() -> None:
    with serving() as (address, pid):
        await lesson(address, len(PLACES), 4, pause=0)  # loads the libraries
        for students in (30, 100):
            print(f"{students} students: {await lesson(address, students, 12)}", flush=True)
        for thousand in range(1, 6):
            await lesson(address, 8, 125, pause=0)
            memory = psutil.Process(pid).memory_info().rss // 2**20
            print(f"Memory after {thousand},000 more actions: {memory} MB", flush=True)
        others, _ = await asyncio.gather(lesson(address, 30, 12), heavy_visitor(address))
        print(f"30 students beside that visitor: {others}")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(asyncio.wait_for(main(), 15 * 60))
