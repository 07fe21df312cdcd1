"""Time a whole `dq` process, with wall seconds, CPU seconds and peak memory for each stage that it announces.

python -m bench.measure run FOLDER/records.csv --store out --id id
"""

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil

_SAMPLE_SECONDS = 0.25


@dataclass
class Stage:
    name: str
    seconds: float = 0
    cpu_seconds: float = 0
    peak_mb: float = 0


def measure(command: Sequence[object]) -> list[Stage]:
    """The command and all its descendants, the JVM and Python workers included. The last stage is the total."""
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    stages, starts, cpu, said = [Stage("Imports and checks")], [(time.perf_counter(), 0.0)], {}, []

    def sample() -> None:
        memory = 0
        with suppress(psutil.Error):
            for member in [process, *process.children(recursive=True)]:
                cpu[member.pid] = sum(member.cpu_times()[:2])
                # Mapped scratch files are page cache, which the system takes back when it needs to.
                memory += (info := member.memory_info()).rss - getattr(info, "shared", 0)
        stages[-1].peak_mb = max(stages[-1].peak_mb, memory / 2**20)

    def listen() -> None:
        for line in process.stderr:
            said.append(line)
            if line.endswith("...\n"):
                sample()
                stages.append(Stage(line[:-4]))
                starts.append((time.perf_counter(), sum(cpu.values())))

    threading.Thread(target=listen, daemon=True).start()
    while process.returncode is None:
        sample()
        with suppress(psutil.TimeoutExpired):
            process.returncode = process.wait(_SAMPLE_SECONDS)
    if process.returncode:
        sys.exit("".join(said[-30:]))
    starts.append((time.perf_counter(), sum(cpu.values())))
    for stage, start, end in zip(stages, starts, starts[1:], strict=False):
        stage.seconds, stage.cpu_seconds = end[0] - start[0], end[1] - start[1]
    return [
        *stages,
        Stage("Total", starts[-1][0] - starts[0][0], starts[-1][1], max(stage.peak_mb for stage in stages)),
    ]


def dq(*arguments: object) -> list[object]:
    return [sys.executable, "-m", "dq", *arguments]


def show(stages: list[Stage]) -> None:
    print(f"{'':45}{'seconds':>8}{'CPU':>8}{'peak MB':>9}")
    for stage in stages:
        print(f"{stage.name:45}{stage.seconds:8.1f}{stage.cpu_seconds:8.1f}{stage.peak_mb:9,.0f}", flush=True)


if __name__ == "__main__":
    show(measure(dq(*sys.argv[1:])))
