"""Reading the text of a scanned page with the recognition model that ships inside rapidocr."""

import os
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

from dq.errors import SetupError, needs_extra

with needs_extra("ocr"):
    import cv2
    import onnxruntime
    import rapidocr
    from rapidocr.ch_ppocr_rec import TextRecInput, TextRecognizer
    from rapidocr.utils.log import logger
    from rapidocr.utils.parse_parameters import ParseParams

    from dq.invoices.segmenting import Image, cut_into_cells

_CONFIDENT = 0.9


def read_scan(page: Image) -> list[list[str]]:
    """The cells of each line of a grey page, whichever way up it was scanned."""
    lines = cut_into_cells(page)
    if _is_upside_down(lines):
        lines = _turned_over(lines)
    texts = iter(_recognize([cell for line in lines for cell in line])[0])
    return [[next(texts) for _ in line] for line in lines]


def _turned_over(lines: list[list[Image]]) -> list[list[Image]]:
    return [[cell[::-1, ::-1] for cell in reversed(line)] for line in reversed(lines)]


def _is_upside_down(lines: list[list[Image]]) -> bool:
    widest = [max(line, key=lambda cell: cell.shape[1]) for line in lines[:: len(lines) // 4 + 1]]
    if not widest:
        return False
    as_scanned = mean(_recognize(widest)[1])
    return as_scanned < _CONFIDENT and mean(_recognize(_turned_over([widest])[0])[1]) > as_scanned


def _recognize(cells: list[Image]) -> tuple[list[str], list[float]]:
    if not cells:
        return [], []
    read = _recognizer()(TextRecInput(img=[cv2.cvtColor(cell, cv2.COLOR_GRAY2BGR) for cell in cells]))
    return list(read.txts), list(read.scores)


@cache
def _recognizer() -> Any:
    package = Path(rapidocr.__file__).parent
    models = sorted((package / "models").glob("*_rec_*.onnx"))
    if not models:
        raise SetupError(f"rapidocr has no recognition model in {package / 'models'}. Install rapidocr again.")
    onnxruntime.disable_telemetry_events()
    configuration = ParseParams.load(package / "config.yaml")
    settings = configuration.Rec
    settings.engine_cfg = configuration.EngineConfig.onnxruntime
    # Spark sets this to a task's share of the cores, and ONNX Runtime does not look at it.
    threads = os.environ.get("OMP_NUM_THREADS", "")
    settings.engine_cfg.intra_op_num_threads = int(threads) if threads.isdecimal() else -1
    settings.engine_cfg.enable_cpu_mem_arena = True
    # Given a path, rapidocr downloads nothing.
    settings.model_path = str(models[-1])
    settings.font_path = None
    # By default every picture is padded to 320 pixels, several times the width of most cells.
    settings.rec_img_shape = [3, 48, 48]
    logger.setLevel("ERROR")
    return TextRecognizer(settings)
