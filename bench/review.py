"""How fast the review page is on a long queue: python bench/review.py FOLDER [QUESTIONS] [DECISIONS]

FOLDER is scratch space. The store of invented rows that is built there is used again by later runs.
Times are as a person meets them, in Chromium: from the command, or from a key, until the question is on the page.
On a busy machine those mean little, so the CPU time of the server and of the page is given too (Linux only).
"""

import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
from playwright.sync_api import Page, sync_playwright

import dq

# A declared key with no review floor gives nearly every row ten candidates, the most that a queue can hold.
KEY = {"fields": [{"column": "description", "method": "edit", "range": 30}], "threshold": 0.999, "review_floor": 0.0}
READY = "body[aria-busy=false] .compare"
PRESS = """key => new Promise(done => {
    const started = performance.now();
    const watcher = new MutationObserver(() => {
        if (document.body.ariaBusy !== "false") return;
        watcher.disconnect();
        document.body.offsetHeight;
        done([performance.now() - started, document.getElementById("notice").textContent]);
    });
    watcher.observe(document.body, {attributeFilter: ["aria-busy"]});
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
})"""


def invented_rows(count: int) -> pa.Table:
    draw = random.Random(0)
    kinds = ["HX HD CAP SCR", "SOC HD CAP SCR", "CARR BOLT", "FLAT WASHER", "HEX NUT", "HOSE CLAMP"]
    texts = [f"{draw.choice(kinds)} M{draw.randint(3, 24)}X{draw.randint(5, 200)} LOT {n:06}" for n in range(count)]
    return pa.table({"description": texts, "spend": [f"{draw.random() * 9_000:,.2f}" for _ in texts]})


@contextmanager
def opened(page: Page, store: Path) -> Iterator[Callable[[], np.ndarray]]:
    """Gives a clock: the CPU seconds of the server, and of the page's process."""
    started, tools = time.perf_counter(), page.context.new_cdp_session(page)

    def cpu() -> np.ndarray:
        ticks = sum(map(int, Path(f"/proc/{server.pid}/stat").read_text().split()[13:15]))
        metrics = {line["name"]: line["value"] for line in tools.send("Performance.getMetrics")["metrics"]}
        return np.array([ticks / os.sysconf("SC_CLK_TCK"), metrics["ProcessTime"]])

    tools.send("Performance.enable")
    with subprocess.Popen(
        [sys.executable, "-m", "dq", "review", str(store)], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            printed = time.perf_counter()
            page.goto(address)
            page.wait_for_selector(READY)
            shown = time.perf_counter()
            print(f"{page.inner_text('#progress-text')}: address after {printed - started:.2f} s, ", end="")
            print(f"first question after {shown - started:.2f} s; server CPU {cpu()[0]:.2f} s")
            yield cpu
        finally:
            server.terminate()


def press(page: Page, keys: list[str], label: str, cpu: Callable[[], np.ndarray]) -> None:
    before = cpu()
    timed = [page.evaluate(PRESS, key) for key in keys]
    if refused := [notice for _, notice in timed if not notice.startswith(("Stored", "Undone"))]:
        raise SystemExit(refused[0])
    median, high, worst = np.percentile([milliseconds for milliseconds, _ in timed], [50, 99, 100])
    print(f"{label}: median {median:.0f} ms, 99th percentile {high:.0f} ms, slowest {worst:.0f} ms; ", end="")
    print("mean CPU: server {:.0f} ms, page {:.0f} ms".format(*(cpu() - before) * 1000 / len(keys)), flush=True)


def main(folder: Path, questions: int = 100_000, decisions: int = 1_200) -> None:
    built, store = folder / f"store-{questions}", folder / "reviewed"
    if not built.exists():
        dq.run({"invented": invented_rows(questions * 21 // 20)}, built, key=KEY)
    shutil.rmtree(store, ignore_errors=True)
    shutil.copytree(built, store)
    print(f"{len(dq.Store(store).snapshot().queue(['rank'])):,} candidates")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        with opened(page, store) as cpu:
            for first in range(0, decisions, 200):
                press(page, ["1", "n"] * 100, f"decisions {first + 1:,} to {first + 200:,}", cpu)
            press(page, ["u"] * 20, "undo", cpu)
        with opened(page, store) as cpu:
            press(page, ["1", "n"] * 50, "after a restart", cpu)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
