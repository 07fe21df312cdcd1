"""Blocking recall and scores of the image comparisons, on generated images and altered copies of some.

    python bench/images.py [--images 3000] [--copies 100]

Half the images are cluttered scenes. The other half are grey parts on a white ground, which all look much alike.
"""

import io
import time
from collections.abc import Callable

import click
import cv2
import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.random import Generator
from PIL import Image

from dq.matching.images import Mode, compare_images, image_sort_keys, prepare_images

WINDOW = 8
MATCH = 0.8


def scene(random: Generator) -> Image.Image:
    width, height = random.integers(300, 500, 2).tolist()
    pixels = cv2.resize(random.integers(0, 256, (4, 4, 3), np.uint8), (width, height), interpolation=cv2.INTER_CUBIC)
    for _ in range(random.integers(10, 60)):
        centre, colour = random.integers(0, (width, height)), random.integers(0, 256, 3).tolist()
        if random.random() < 0.5:
            cv2.circle(pixels, centre.tolist(), int(random.integers(4, 40)), colour, -1, cv2.LINE_AA)
        else:
            cv2.fillPoly(pixels, [centre + random.integers(-60, 60, (4, 2))], colour, cv2.LINE_AA)
    return Image.fromarray(pixels)


def part(random: Generator) -> Image.Image:
    pixels = np.full((400, 400, 3), 255, np.uint8)
    for _ in range(random.integers(3, 8)):
        box = (random.integers(130, 270, 2).tolist(), random.integers(20, 180, 2).tolist(), random.choice([0.0, 30.0]))
        shade = [int(random.integers(60, 210))] * 3
        cv2.fillPoly(pixels, [cv2.boxPoints(box).astype(np.int32)], shade, cv2.LINE_AA)
    for _ in range(random.integers(1, 7)):
        cv2.circle(
            pixels, random.integers(120, 280, 2).tolist(), int(random.integers(3, 14)), [40] * 3, -1, cv2.LINE_AA
        )
    return Image.fromarray(pixels)


def rescaled(image: Image.Image, random: Generator) -> Image.Image:
    scale = random.uniform(0.4, 1.5)
    return image.resize((round(image.width * scale), round(image.height * scale)))


def cropped(image: Image.Image, random: Generator, least: float, most: float) -> Image.Image:
    size = (np.array(image.size) * random.uniform(least, most, 2)).astype(int)
    corner = random.integers(0, np.array(image.size) - size + 1)
    return image.crop((*corner, *(corner + size)))


ALTERATIONS: dict[str, Callable[[Image.Image, Generator], Image.Image]] = {
    "recompressed": lambda image, _: image,
    "rescaled": rescaled,
    "crop 60-90%": lambda image, random: cropped(image, random, 0.6, 0.9),
    "crop 60-90%, rescaled": lambda image, random: rescaled(cropped(image, random, 0.6, 0.9), random),
    "crop 30-60%": lambda image, random: cropped(image, random, 0.3, 0.6),
    "crop 30-60%, rescaled": lambda image, random: rescaled(cropped(image, random, 0.3, 0.6), random),
}


def jpeg(image: Image.Image, quality: int) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=quality)
    return file.getvalue()


def window_pairs(keys: list[np.ndarray]) -> np.ndarray:
    rows, flat = np.tile(np.arange(len(keys[0])), len(keys)), np.concatenate(keys)
    order = np.argsort(flat, kind="stable")[(flat == 0).sum() :]
    rows, blocks = rows[order], flat[order] >> np.uint64(32)
    steps = range(1, WINDOW + 1)
    pairs = np.vstack([np.column_stack([rows[:-n], rows[n:]])[blocks[:-n] == blocks[n:]] for n in steps])
    return np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1), axis=0)


def report(prepared: pa.Table, copies: pd.DataFrame, originals: np.ndarray, mode: Mode) -> None:
    pairs = window_pairs(image_sort_keys(prepared, mode))
    left, right = copies.original.to_numpy(), copies.row.to_numpy()
    blocked = np.isin(left * len(prepared) + right, pairs @ (len(prepared), 1))
    matched = compare_images(prepared, left, right, mode) >= MATCH
    strangers = np.random.default_rng(0).permutation(pairs[originals[pairs[:, 0]] != originals[pairs[:, 1]]])[:5_000]
    started = time.process_time()
    wrong = compare_images(prepared, strangers[:, 0], strangers[:, 1], mode) >= MATCH
    milliseconds = (time.process_time() - started) / len(wrong) * 1e3
    print(f"\n{mode}: {len(pairs) / len(prepared):.1f} pairs a row, {milliseconds:.2f} ms a pair")
    print(f"{wrong.sum()} of {len(wrong)} blocked pairs of unrelated images score {MATCH} or more")
    results = copies.assign(blocked=blocked, matched=matched, both=blocked & matched)
    print(
        results.groupby(["alteration", "kind"], sort=False)[["blocked", "matched", "both"]]
        .mean()
        .unstack()
        .round(2)
        .to_string()
    )


@click.command(help=__doc__)
@click.option("--images", "image_count", default=3_000)
@click.option("--copies", "copy_count", default=100, help="For each alteration and kind of image.")
@click.option("--seed", default=0)
def main(image_count: int, copy_count: int, seed: int) -> None:
    cv2.setNumThreads(1)
    altered: list[bytes]
    random, files, altered, described = np.random.default_rng(seed), [], [], []
    for row in range(image_count):
        draw = (scene, part)[row % 2]
        files.append(jpeg(image := draw(random), 92))
        if (turn := row // (2 * copy_count)) < len(ALTERATIONS):
            name = list(ALTERATIONS)[turn]
            described.append((row, image_count + len(altered), name, draw.__name__))
            altered.append(jpeg(ALTERATIONS[name](image, random), int(random.integers(40, 90))))
    copies = pd.DataFrame(described, columns=["original", "row", "alteration", "kind"])
    mode: Mode
    for mode in ("similar", "contains"):
        started = time.process_time()
        prepared = prepare_images(pa.array(files + altered), mode)
        seconds = time.process_time() - started
        report(prepared, copies, np.concatenate([np.arange(image_count), copies.original]), mode)
        print(
            f"preparing: {seconds / len(prepared) * 1e3:.1f} ms and {prepared.nbytes // len(prepared)} bytes an image"
        )


if __name__ == "__main__":
    main()
