import io
import os
import socket
import struct
import zlib

import cv2
import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from dq.matching.images import PREPARED_SCHEMA, compare_images, image_sort_keys, image_terms, prepare_images

MODES = ["exact", "similar", "contains"]


def picture(seed):
    random = np.random.default_rng(seed)
    pixels = cv2.resize(random.integers(0, 256, (3, 3, 3), np.uint8), (240, 200), interpolation=cv2.INTER_CUBIC)
    for _ in range(40):
        colour = random.integers(0, 256, 3).tolist()
        cv2.circle(pixels, random.integers(0, 240, 2).tolist(), int(random.integers(3, 22)), colour, -1, cv2.LINE_AA)
    return Image.fromarray(pixels)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def prepared(*images):
    return prepare_images(pa.array([saved(each) if isinstance(each, Image.Image) else each for each in images]))


def score(first, second, mode, range=None):
    return compare_images(prepared(first, second), np.array([0]), np.array([1]), mode, range)[0]


def block_mates(table, mode, row):
    blocks = np.array(image_sort_keys(table, mode)).T >> np.uint64(32)
    return set(np.flatnonzero(np.isin(blocks, blocks[row][blocks[row] > 0]).any(axis=1))) - {row}


@pytest.mark.parametrize("mode", MODES)
def test_the_same_pixels_in_another_format_score_one(mode):
    assert score(picture(1).convert("RGBA"), saved(picture(1), "BMP"), mode) == 1


@pytest.mark.parametrize("mode", MODES)
def test_unrelated_images_score_zero(mode):
    assert score(picture(1), picture(2), mode) == 0


@pytest.mark.parametrize("mode", MODES)
def test_a_blank_on_either_side_gives_nan(mode):
    table = prepared(picture(1), None, b"")
    assert np.isnan(compare_images(table, np.array([0, 1, 1]), np.array([1, 0, 2]), mode)).all()


def test_one_changed_pixel_is_not_exact():
    changed = picture(1)
    changed.putpixel((5, 5), (1, 2, 3))
    assert score(picture(1), changed, "exact") == 0


def test_the_same_values_in_another_shape_are_not_exact():
    assert score(Image.new("RGB", (2, 8)), Image.new("RGB", (4, 4)), "exact") == 0


def test_sixteen_bit_images_are_not_clipped_to_white():
    first, second = (Image.fromarray(np.asarray(picture(n).convert("L"), np.uint16) * 200 + 300) for n in (1, 2))
    assert score(first, second, "similar") == 0


def test_files_that_differ_on_a_later_page_are_not_exact():
    first, second = (saved(picture(1), "TIFF", save_all=True, append_images=[picture(n)]) for n in (2, 3))
    assert score(first, second, "exact") == 0


def test_a_photo_is_turned_as_its_camera_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert score(picture(1), saved(picture(1).transpose(Image.Transpose.ROTATE_90), exif=exif), "exact") == 1


def test_a_transparent_ground_counts_as_white():
    on_white, cut_out = Image.new("RGB", (300, 300), "white"), Image.new("RGBA", (300, 300))
    for ground in (on_white, cut_out):
        ground.paste(picture(1), (30, 50))
    assert score(on_white, cut_out, "similar") == 1


@pytest.mark.parametrize("mode", ["similar", "contains"])
def test_a_smaller_recompressed_copy_matches(mode):
    assert score(picture(1), saved(picture(1).resize((150, 125)), "JPEG", quality=50), mode) > 0.8


def test_the_score_falls_linearly_to_the_range():
    brighter = picture(1).point(lambda value: value + 8)
    narrow, wide = (1 - score(picture(1), brighter, "similar", reach) for reach in (0.4, 0.8))
    assert 0 < narrow < 1
    assert narrow == pytest.approx(2 * wide, abs=1e-6)
    assert score(picture(1), brighter, "similar", 0) == 0


def test_small_parts_on_a_white_ground_are_told_apart():
    first, second = Image.new("RGB", (300, 300), "white"), Image.new("RGB", (300, 300), "white")
    first.paste("grey", (140, 120, 160, 180))
    second.paste("grey", (120, 140, 180, 160))
    assert score(first, second, "similar") == 0


def test_a_stretched_image_is_not_similar():
    assert score(picture(1), picture(1).resize((480, 200)), "similar") == 0


@pytest.mark.parametrize("size", [(140, 120), (98, 84), (280, 240)])
def test_a_crop_is_contained_at_any_scale_and_in_either_order(size):
    crop = picture(1).crop((61, 33, 201, 153)).resize(size)
    assert score(picture(1), crop, "contains") == score(crop, picture(1), "contains") > 0.8
    assert score(picture(1), crop, "similar") == 0


def test_crops_that_only_overlap_are_not_contained():
    assert score(picture(1).crop((0, 0, 160, 200)), picture(1).crop((80, 0, 240, 200)), "contains") == 0


def test_a_plain_patch_is_contained_in_nothing():
    framed = Image.new("RGB", (400, 400), "white")
    framed.paste(picture(1))
    assert score(framed, Image.new("RGB", (100, 100), "white"), "contains") == 0


def test_copies_and_crops_share_a_block_with_their_original_and_few_others():
    copy = saved(picture(0).resize((180, 150)), "JPEG", quality=60)
    table = prepared(*map(picture, range(30)), copy, picture(1).crop((40, 30, 220, 180)), saved(picture(2), "BMP"))
    for mode, row, original in (("similar", 30, 0), ("contains", 31, 1), ("exact", 32, 2)):
        mates = block_mates(table, mode, row)
        assert original in mates
        assert len(mates) < 10


def test_a_crop_shares_more_terms_with_its_original_than_a_stranger_does():
    table = prepared(picture(1), picture(1).crop((40, 30, 220, 180)), picture(2), None)
    original, crop, stranger, blank = map(set, image_terms(table, "contains").to_pylist())
    assert len(original & crop) > len(stranger & crop) + 3
    assert not blank


@pytest.mark.parametrize("mode", MODES)
def test_keys_do_not_depend_on_the_other_rows_and_a_blank_has_none(mode):
    together = np.array(image_sort_keys(prepared(picture(1), None, picture(2)).slice(1), mode))
    assert not together[:, 0].any()
    assert (together[:, 1] == np.array(image_sort_keys(prepared(picture(2)), mode))[:, 0]).all()


@pytest.mark.parametrize("mode", MODES)
def test_no_rows_give_no_keys_and_no_scores(mode):
    table, nobody = prepare_images(pa.array([], pa.binary()), mode), np.array([], int)
    assert table.schema == PREPARED_SCHEMA
    assert {len(keys) for keys in image_sort_keys(table, mode)} == {len(compare_images(table, nobody, nobody, mode))}


def test_a_path_gives_the_same_row_as_the_bytes(tmp_path):
    picture(1).save(tmp_path / "part.png")
    assert prepared(f" {tmp_path}/part.png ") == prepared(picture(1))


def test_a_url_is_never_fetched():
    with socket.create_server(("127.0.0.1", 0)) as server:
        (row,) = prepared(f"http://127.0.0.1:{server.getsockname()[1]}/part.png").to_pylist()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert row["digest"] is None
    assert "never fetched" in row["problem"]


def test_paths_that_name_no_file_are_blank_with_a_problem(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    table = prepared(str(tmp_path / "gone.png"), str(tmp_path), str(tmp_path / "pipe"), "a\0b", "x" * 5000)
    assert table["digest"].to_pylist() == [None] * 5
    assert table["problem"].null_count == 0


def test_a_file_cut_short_is_blank_with_a_problem():
    (row,) = prepared(saved(picture(1), "JPEG")[:2000]).to_pylist()
    assert (row["digest"], row["problem"]) == (None, "The image is damaged or cut short.")


@pytest.mark.parametrize("side", [8_000, 100_000])
def test_an_oversized_image_is_refused_from_its_header(side):
    png = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    (row,) = prepared(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]).to_pylist()
    assert "over 50,000,000 pixels" in row["problem"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from([1, 2, 9, 13, 40, 700]), st.sampled_from([1, 3, 12, 200])), min_size=2, max_size=2
    )
)
def test_images_of_any_shape_get_symmetric_scores_from_zero_to_one(sizes):
    table = prepared(*(picture(1).resize(size) for size in sizes))
    for mode in MODES:
        forth, back = compare_images(table, np.array([0, 1]), np.array([1, 0]), mode)
        assert 0 <= forth == back <= 1


@pytest.mark.filterwarnings("ignore")
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(["PNG", "JPEG", "GIF", "BMP", "WEBP"]), st.integers(0, 200), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_has_either_a_digest_or_a_problem(kind, place, damage):
    content = saved(picture(1).resize((24, 20)), kind)
    (row,) = prepared(content[:place] + damage + content[place + len(damage) :]).to_pylist()
    assert bool(row["digest"]) != bool(row["problem"])
