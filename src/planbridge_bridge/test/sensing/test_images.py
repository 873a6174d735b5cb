"""Every common encoding gives the same picture, and a broken image gives a reason."""

import array
import struct

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rclpy.serialization import serialize_message
from sensor_msgs.msg import CompressedImage, Image

from planbridge_bridge.sensing.cdr import read_image
from planbridge_bridge.sensing.images import ImageError, depth_in_metres, jpeg_of, picture_of

# Orange on the left and blue on the right, as BGR.
PICTURE = np.repeat(np.repeat(np.array([[[20, 120, 240], [200, 60, 30]]], np.uint8), 16, axis=0), 16, axis=1)
METRES = np.array([[0.5, 1.25], [np.nan, 3.0]], np.float32)


def raw(pixels, encoding, padding=0, big_endian=False, height=None):
    rows = pixels.astype(pixels.dtype.newbyteorder(">" if big_endian else "<")).reshape(len(pixels), -1).view(np.uint8)
    rows = np.pad(rows, [(0, 0), (0, padding)], constant_values=99)
    return Image(
        height=height or len(pixels),
        width=pixels.shape[1],
        encoding=encoding,
        is_bigendian=int(big_endian),
        step=rows.shape[1],
        data=array.array("B", rows.tobytes()),
    )


def compressed(pixels, form, ending=".png", header=b""):
    return CompressedImage(format=form, data=header + cv2.imencode(ending, pixels)[1].tobytes())


def mosaic(pattern):
    rows, columns = np.indices(PICTURE.shape[:2])
    return PICTURE[rows, columns, np.array(["bgr".index(c) for c in pattern]).reshape(2, 2)[rows % 2, columns % 2]]


def encoded(encoding):
    """The picture as a camera would lay it out."""
    blue, green, red = np.moveaxis(PICTURE.astype(float), -1, 0)
    y = 16 + 0.257 * red + 0.504 * green + 0.098 * blue  # BT.601
    u, v = 128 - 0.148 * red - 0.291 * green + 0.439 * blue, 128 + 0.439 * red - 0.368 * green - 0.071 * blue
    first = np.arange(y.shape[1]) % 2 == 0
    if encoding in ("yuv422", "uyvy", "yuv422_yuy2", "yuyv"):
        pairs = np.dstack([np.where(first, u, v), y]).round().astype(np.uint8)
        return pairs if encoding in ("yuv422", "uyvy") else pairs[..., ::-1].copy()
    if encoding.startswith("nv"):
        return np.vstack([y, np.where(first == (encoding == "nv12"), u, v)[::2]]).round().astype(np.uint8)
    if encoding.startswith("bayer"):
        pixels = mosaic(encoding[6:10])
    else:
        planes = {"b": blue, "g": green, "r": red, "a": np.full_like(red, 255)}
        pixels = np.dstack([planes[c] for c in ("bgr" if encoding == "8UC3" else encoding.rstrip("168"))])
    return pixels.astype(np.uint16) * 256 + 7 if encoding.endswith("16") else pixels.astype(np.uint8)


def assert_is_the_picture(image):
    assert image.shape == PICTURE.shape
    assert np.abs(image.astype(int) - PICTURE)[8, [4, 28]].max() <= 4


ENCODINGS = [
    *(f"{order}{bits}" for order in ("rgb", "bgr", "rgba", "bgra") for bits in (8, 16)),
    *(f"bayer_{order}{bits}" for order in ("rggb", "bggr", "gbrg", "grbg") for bits in (8, 16)),
    *("8UC3", "yuv422", "uyvy", "yuv422_yuy2", "yuyv", "nv12", "nv21"),
]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_picture_whatever_its_padding_and_byte_order(encoding):
    for padding, big_endian in [(0, False), (5, False), (0, True), (3, True)]:
        message = raw(encoded(encoding), encoding, padding, big_endian, height=16)
        assert_is_the_picture(picture_of(read_image(serialize_message(message))))


def test_grey_images_keep_their_brightness():
    grey = PICTURE[..., 0]
    assert (picture_of(raw(grey, "mono8", padding=1)) == grey).all()
    assert (picture_of(raw(grey.astype(np.uint16) * 256, "mono16", big_endian=True)) == grey).all()


@pytest.mark.parametrize(
    "message",
    [
        compressed(PICTURE, "jpeg", ".jpg"),
        compressed(PICTURE, "rgb8; jpeg compressed bgr8", ".jpg"),
        compressed(PICTURE[..., ::-1], "rgb8; png compressed rgb8"),
        compressed(encoded("bgra16"), "png"),
        compressed(mosaic("rggb"), "bayer_rggb8; png compressed "),
    ],
    ids=lambda message: message.format,
)
def test_compressed_images_give_the_same_picture(message):
    assert_is_the_picture(picture_of(message))


MILLIMETRES = np.nan_to_num(METRES * 1000).astype(np.uint16)
INVERSE = np.nan_to_num(10100 / METRES - 1009).round().astype(np.uint16)


@pytest.mark.parametrize(
    "message",
    [
        raw(MILLIMETRES, "16UC1"),
        raw(MILLIMETRES, "mono16", padding=2, big_endian=True),
        raw(METRES, "32FC1"),
        raw(np.nan_to_num(METRES, nan=np.inf), "32FC1", padding=1, big_endian=True),
        compressed(MILLIMETRES, "16UC1; compressedDepth", header=bytes(12)),
        compressed(MILLIMETRES, "16UC1; compressedDepth png"),
        compressed(INVERSE, "32FC1; compressedDepth png", header=struct.pack("<iff", 0, 10100, -1009)),
    ],
)
def test_depth_is_in_metres_with_nan_for_no_reading(message):
    np.testing.assert_allclose(depth_in_metres(message), METRES, atol=1e-3)
    assert picture_of(message).dtype == np.uint8


def changed(message, **fields):
    for name, value in fields.items():
        setattr(message, name, value)
    return message


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (Image(), "empty"),
        (CompressedImage(format="jpeg"), "empty"),
        (changed(raw(PICTURE, "bgr8"), height=17), "cut short"),
        (changed(raw(PICTURE, "bgr8"), step=50), "cannot have rows of 50"),
        (changed(raw(PICTURE, "bgr8"), width=2**31, height=2**31), "cannot have rows"),
        (raw(PICTURE, "hsv"), "'hsv' is not supported"),
        (CompressedImage(format="jpeg", data=cv2.imencode(".jpg", PICTURE)[1].tobytes()[:-20]), "no complete JPEG"),
        (CompressedImage(format="16UC1; compressedDepth", data=bytes(5)), "no complete JPEG or PNG"),
        (CompressedImage(format="16UC1; compressedDepth rvl", data=bytes(50)), "set the publisher's format to png"),
    ],
)
def test_a_broken_image_is_refused_with_the_reason(message, reason):
    with pytest.raises(ImageError, match=reason):
        picture_of(message)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([*ENCODINGS, "mono8", "16UC1", "32FC1", "64FC1", "8UC2", "32SC1", ""]),
    st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from([0, 0, 7, 48])),
    st.binary(min_size=100, max_size=300),
)
def test_any_image_is_either_encoded_or_refused(encoding, shape, data):
    message = Image(encoding=encoding, height=shape[0], width=shape[1], step=shape[2], data=data)
    try:
        assert jpeg_of(message, 16, 50).startswith(b"\xff\xd8")
    except ImageError as error:
        assert str(error)


def test_size_and_quality_are_as_set():
    noise = raw(np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8), "rgb8")
    shapes = [cv2.imdecode(np.frombuffer(jpeg_of(noise, side, 80), np.uint8), 1).shape[:2] for side in (80, 640)]
    assert shapes == [(45, 80), (90, 160)]
    assert len(jpeg_of(noise, 640, 20)) < len(jpeg_of(noise, 640, 90)) / 2


def test_a_large_picture_of_odd_size_keeps_its_colours_in_their_places():
    pixels = np.zeros((601, 1003, 3), np.uint8)
    pixels[:, :500, 0] = pixels[300:, 500:, 2] = 255
    small = cv2.imdecode(np.frombuffer(jpeg_of(raw(pixels, "rgb8"), 100, 95), np.uint8), 1)
    assert small.shape == (60, 100, 3)
    assert (small[[30, 5, 55], [5, 95, 95]] > 127).tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]
