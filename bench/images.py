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

from dq.matching.declared_key import DeclaredKey
from dq.matching.images import Mode, compare_images, image_sort_keys, prepare_images
from dq.matching.windows import slide
from dq.resolution.local import resolve_locally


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


def window_pairs(keys: list[np.ndarray], window: int) -> np.ndarray:
    rows, flat = np.tile(np.arange(len(keys[0])), len(keys)), np.concatenate(keys)
    order = np.argsort(flat, kind="stable")[(flat == 0).sum() :]
    pairs = np.vstack([rows[order][np.column_stack(places)] for places in slide(flat[order], window)])
    return np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1), axis=0)


def report(files: pa.Array, copies: pd.DataFrame, mode: Mode, whole_run: bool) -> None:
    key = DeclaredKey.model_validate({"fields": [{"column": "image", "method": f"image_{mode}"}]})
    left, right = copies.original.to_numpy(), copies.row.to_numpy()
    originals = np.concatenate([np.arange(len(files) - len(copies)), left])
    started = time.process_time()
    prepared = prepare_images(files, mode)
    print(f"\n{mode}: {milliseconds(started, len(files))} and {prepared.nbytes // len(files)} bytes an image")

    pairs = window_pairs(image_sort_keys(prepared, mode), key.window)
    strangers = np.random.default_rng(0).permutation(pairs[originals[pairs[:, 0]] != originals[pairs[:, 1]]])[:5_000]
    started = time.process_time()
    wrong = compare_images(prepared, strangers[:, 0], strangers[:, 1], mode) >= key.threshold
    print(f"{len(pairs) / len(files):.1f} pairs an image, {milliseconds(started, len(wrong))} a pair")
    print(f"{wrong.sum()} of {len(wrong)} blocked pairs of unrelated images match")

    results = {"blocked": np.isin(left * len(files) + right, pairs @ (len(files), 1))}
    results["matched"] = results["blocked"] & (compare_images(prepared, left, right, mode) >= key.threshold)
    if whole_run:
        masters = resolve_locally(pa.table({"image": files}), key=key).rows["master_id"].to_numpy()
        results["grouped"] = masters[left] == masters[right]
        print(f"{(pd.Series(originals).groupby(masters).nunique() > 1).sum()} groups hold unrelated images")
    shares = copies.assign(**results).groupby(["alteration", "kind"], sort=False)[list(results)].mean()
    print(shares.unstack().round(2).to_string(), flush=True)


def milliseconds(started: float, count: int) -> str:
    return f"{(time.process_time() - started) / count * 1e3:.2f} ms"


@click.command(help=__doc__)
@click.option("--images", "image_count", default=3_000)
@click.option("--copies", "copy_count", default=100, help="For each alteration and kind of image.")
@click.option("--seed", default=0)
@click.option(
    "--mode", "modes", multiple=True, default=["similar", "contains"], type=click.Choice(["similar", "contains"])
)
@click.option("--whole-run", is_flag=True, help="Also deduplicate the images with the whole pipeline.")
def main(image_count: int, copy_count: int, seed: int, modes: list[Mode], whole_run: bool) -> None:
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
    for mode in modes:
        report(pa.array(files + altered), copies, mode, whole_run)


if __name__ == "__main__":
    main()
