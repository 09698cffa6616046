"""What a visitor waits for, measured in Chromium.

python -m benchmarks.screen
"""

import statistics
import time

from playwright.sync_api import Page, sync_playwright

from benchmarks.package import generated
from tests.server import CHROMIUM, serving

# From the click until the frame after the node's own text has appeared.
_CLICK = """async (node) => {
  const panel = document.querySelector('.st-key-panel');
  const before = panel.innerText, start = performance.now();
  node.dispatchEvent(new MouseEvent('click', {bubbles: true}));
  const busy = () => document.querySelector('[data-test-script-state=running]');
  do await new Promise(requestAnimationFrame);
  while ((panel.innerText === before || busy()) && performance.now() - start < 5000);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def clicks(page: Page, address: str) -> None:
    for algorithm in ("id3", "c45", "cart", "chaid"):
        page.goto(f"{address}builder?table=titanic&algorithm={algorithm}")
        page.locator(".node.selected").wait_for()
        waits = []
        for i in range(30):
            page.wait_for_timeout(200)
            others = page.locator(".node:not(.selected)")
            waits.append(others.nth(7 * i % others.count()).evaluate(_CLICK))
        median, most = statistics.median(waits), max(waits)
        print(f"Click a node, Titanic, {algorithm}: median {median:.0f} ms, slowest {most:.0f} ms")


def big_file() -> dict[str, object]:
    content = generated(100_000).round(4).to_csv(index=False).encode()
    return {"name": "big.csv", "mimeType": "text/csv", "buffer": content}


def upload(page: Page, address: str) -> None:
    page.goto(f"{address}builder")
    page.get_by_role("button", name="Upload").click()
    file = big_file()
    page.locator("input[type=file]").set_input_files(file)
    start = time.perf_counter()
    page.get_by_role("button", name="Root (75,000 rows").wait_for()
    print(f"Upload 100,000 x 20, to the first tree on screen: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    with serving() as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(**CHROMIUM).new_page()
        clicks(page, address)
        upload(page, address)
