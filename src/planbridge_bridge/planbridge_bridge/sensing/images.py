"""Image messages, in the encodings that cameras use, as arrays."""

from __future__ import annotations

import contextlib
import math
import re
import struct
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array

Pixels = NDArray[Any]

MAX_PIXELS = 50_000_000
_NUMBERS = {"8u": "u1", "8s": "i1", "16u": "u2", "16s": "i2", "32s": "i4", "32f": "f4", "64f": "f8"}
# Channels, and the conversion to BGR. OpenCV names a Bayer pattern by its second row and column, ROS by its first.
_COLOURS = {
    "mono": (1, None),
    "bgr": (3, None),
    "rgb": (3, cv2.COLOR_RGB2BGR),
    "bgra": (4, cv2.COLOR_BGRA2BGR),
    "rgba": (4, cv2.COLOR_RGBA2BGR),
    "bayer_rggb": (1, cv2.COLOR_BayerBG2BGR),
    "bayer_bggr": (1, cv2.COLOR_BayerRG2BGR),
    "bayer_gbrg": (1, cv2.COLOR_BayerGR2BGR),
    "bayer_grbg": (1, cv2.COLOR_BayerGB2BGR),
}
_PACKED_YUV = {
    **dict.fromkeys(("yuv422", "uyvy"), cv2.COLOR_YUV2BGR_UYVY),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), cv2.COLOR_YUV2BGR_YUY2),
}
_PLANAR_YUV = {"nv12": cv2.COLOR_YUV2BGR_NV12, "nv21": cv2.COLOR_YUV2BGR_NV21}
_DEPTH_HEADER = struct.Struct("<iff")  # compressedDepth: a format, and two terms of the inverse depth
_PNG = b"\x89PNG"
_MAX_JPEG_SEGMENTS = 1000


class ImageError(ValueError):
    """An image cannot be read."""


def jpeg_of(message: Any, longest_side: int, quality: int) -> bytes:
    """An image message as JPEG, shrunk to at most `longest_side` pixels. Raises ImageError if it is unreadable."""
    image = _shrunk(picture_of(message, longest_side), longest_side)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _shrunk(image: Pixels, longest_side: float) -> Pixels:
    height, width = image.shape[:2]
    if (scale := longest_side / max(height, width)) >= 1:
        return image
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    while width > 2 * size[0] and height > 2 * size[1]:  # OpenCV halves many times faster than it does anything else
        width, height = width // 2, height // 2
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def picture_of(message: Any, enough_side: float = math.inf) -> Pixels:
    """An `Image` or a `CompressedImage` as 8-bit BGR or grey. Where that saves work, it is shrunk to `enough_side`."""
    if _is_depth(message):
        metres = np.nan_to_num(depth_in_metres(message))
        return (metres * (255 / max(float(metres.max()), 1e-3))).astype(np.uint8)
    pixels, encoding = _pixels(message)
    if pixels.dtype == np.uint16:
        pixels = (pixels >> 8).astype(np.uint8)
    elif pixels.dtype != np.uint8:
        raise ImageError(f"the encoding '{encoding}' is neither a picture nor a depth")
    conversion = _PACKED_YUV.get(encoding) or _PLANAR_YUV.get(encoding)
    if conversion is None:
        family = re.sub(r"(8|16)$", "", encoding)
        if family not in _COLOURS:
            family = {1: "mono", 3: "bgr", 4: "bgra"}.get(pixels.shape[2] if pixels.ndim == 3 else 1, "")
        if not family:
            raise ImageError(f"the encoding '{encoding}' does not say what its channels mean")
        conversion = _COLOURS[family][1]
        if pixels.ndim == 3:
            pixels = _shrunk(pixels, enough_side)
    try:
        return pixels if conversion is None else cv2.cvtColor(pixels, conversion)
    except cv2.error:
        raise ImageError(f"an image of shape {pixels.shape} cannot be {encoding}") from None


def depth_in_metres(message: Any) -> Array:
    """NaN where there is no reading. Integers are millimetres."""
    pixels, encoding = _pixels(message)
    if pixels.ndim != 2 or pixels.dtype not in (np.uint16, np.float32, np.float64):
        raise ImageError(f"expected depth as 16UC1 or 32FC1, but found '{encoding}'")
    with np.errstate(all="ignore"):
        metres: Array = pixels.astype(np.float32) * np.float32(0.001 if pixels.dtype == np.uint16 else 1)
        metres[~(np.isfinite(metres) & (metres > 0))] = np.nan
    return metres


def resampled(depth: Array, size: tuple[int, int]) -> Array:
    """By the nearest pixel: a mean across an edge would lie in mid-air."""
    if depth.shape[::-1] == size:
        return depth
    return np.asarray(cv2.resize(depth, size, interpolation=cv2.INTER_NEAREST_EXACT), dtype=np.float32)


def _is_depth(message: Any) -> bool:
    encoding = message.format if hasattr(message, "format") else message.encoding
    return bool(re.match(r"(16u|32f|64f)c1|.*compresseddepth", encoding.lower()))


def _pixels(message: Any) -> tuple[Pixels, str]:
    if not len(message.data):
        raise ImageError("the image is empty")
    if hasattr(message, "format"):
        return _decompress(memoryview(message.data), message.format.lower())
    encoding = message.encoding.lower()
    number, channels = _layout(encoding)
    rows = message.height * 3 // 2 if encoding in _PLANAR_YUV else message.height
    row_bytes = message.width * channels * number.itemsize
    step = message.step or row_bytes
    if not 0 < rows * message.width <= MAX_PIXELS or step < row_bytes:
        raise ImageError(f"{message.width} by {message.height} pixels of {encoding} cannot have rows of {step} bytes")
    if len(message.data) < (rows - 1) * step + row_bytes:
        raise ImageError(f"the image is cut short: {len(message.data)} bytes of {rows * step}")
    stored = number.newbyteorder(">" if message.is_bigendian else "<")
    strides = (step, channels * number.itemsize, number.itemsize)
    pixels = np.ndarray((rows, message.width, channels), stored, message.data, strides=strides)
    return np.ascontiguousarray(pixels[..., 0] if channels == 1 else pixels, dtype=number), encoding


def _layout(encoding: str) -> tuple[np.dtype[Any], int]:
    if encoding in _PACKED_YUV or encoding in _PLANAR_YUV:
        return np.dtype(np.uint8), 2 if encoding in _PACKED_YUV else 1
    if (named := re.fullmatch(r"([a-z_]+)(8|16)", encoding)) and named[1] in _COLOURS:
        return np.dtype(_NUMBERS[f"{named[2]}u"]), _COLOURS[named[1]][0]
    if (generic := re.fullmatch(r"(\d+[usf])c([1-4])", encoding)) and generic[1] in _NUMBERS:
        return np.dtype(_NUMBERS[generic[1]]), int(generic[2])
    raise ImageError(f"the encoding '{encoding[:40]}' is not supported")


def _decompress(data: memoryview, form: str) -> tuple[Pixels, str]:
    """The format reads like "rgb8; jpeg compressed bgr8": what it was, and then what the file holds."""
    original, _, stored = form.partition(";")
    if "rvl" in stored:
        raise ImageError("depth compressed as RVL is not supported; set the publisher's format to png")
    has_header = _has_depth_header(data, form)
    file = np.frombuffer(data, np.uint8)[_DEPTH_HEADER.size if has_header else 0 :]
    is_cut = file[:2].tobytes() == b"\xff\xd8" and b"\xff\xd9" not in file.tobytes()  # OpenCV would fill in grey
    width, height = _declared_size(file.data)
    if width * height > MAX_PIXELS:
        raise ImageError(f"{width} by {height} pixels are more than the limit of {MAX_PIXELS:,}")
    try:
        pixels = None if is_cut or not width else cv2.imdecode(file, cv2.IMREAD_UNCHANGED)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise ImageError(f"the data is no complete JPEG or PNG file (its format is '{form[:40]}')")
    if has_header and original.startswith("32f"):
        _, scale, offset = _DEPTH_HEADER.unpack_from(data)
        with np.errstate(all="ignore"):
            return np.where(pixels > 0, scale / (pixels.astype(np.float32) - offset), np.float32("nan")), original
    if original.startswith("bayer") and pixels.ndim == 2:
        return pixels, original
    return pixels, "rgb8" if "compressed rgb" in stored and pixels.shape[2:] == (3,) else "file"


def compressed_size(message: Any) -> tuple[int, int]:
    """Width and height, as the file declares them."""
    data = memoryview(message.data)
    return _declared_size(data[_DEPTH_HEADER.size :] if _has_depth_header(data, message.format.lower()) else data)


def _has_depth_header(data: memoryview, form: str) -> bool:
    return "compresseddepth" in form and data[:4] != _PNG


def _declared_size(file: memoryview) -> tuple[int, int]:
    """Width and height by the header of a PNG or JPEG, or zeros. OpenCV would unpack a small file into gigabytes."""
    with contextlib.suppress(struct.error):
        if file[:4] == _PNG:
            return struct.unpack_from(">II", file, 16)
        at = 2
        for _ in range(_MAX_JPEG_SEGMENTS if bytes(file[:2]) == b"\xff\xd8" else 0):
            mark, kind, length, _, height, width = struct.unpack_from(">BBHBHH", file, at)
            if mark != 0xFF or kind < 0xC0 or 0xD0 <= kind <= 0xDA:  # a decoder may find another way through this
                break
            if kind <= 0xCF and kind not in (0xC4, 0xC8, 0xCC):  # the start of a frame
                return width, height
            at += 1 if kind == 0xFF else 2 + length
    return 0, 0
