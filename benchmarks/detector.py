"""Seconds that the built-in detector takes for a picture on one core, beside the same model on PyTorch.

./run bench detector FILE... [--pictures FOLDER]
"""

from __future__ import annotations

import argparse
import statistics
import time
from pathlib import Path

import cv2
import numpy as np

from benchmarks.measuring.tables import print_table
from planbridge.installing import prepare_detector, prepare_models
from planbridge_bridge.config.sight import DEFAULT_MODEL
from planbridge_models.hub import optional
from planbridge_models.sight.boxes import overlap
from planbridge_models.sight.colours import Picture
from planbridge_models.sight.owlvit import OwlVit
from planbridge_models.sight.pretrained import PretrainedDetector
from planbridge_models.sight.spotting import SpottedThing, spot


def drawn(picture: Picture, found: list[SpottedThing]) -> Picture:
    canvas = np.ascontiguousarray(picture[..., ::-1])
    for it in found:
        left, top, right, bottom = map(round, it.corners)
        cv2.rectangle(canvas, (left, top), (right, bottom), (0, 255, 0))
        cv2.putText(canvas, f"{it.colour} {it.name}".strip(), (left + 2, top + 13), 0, 0.5, (0, 255, 0))
    return canvas


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="draw the built-in detector's boxes there")
    args = parser.parse_args()
    if unreadable := [file for file in args.files if not cv2.haveImageReader(str(file))]:
        parser.error(f"{unreadable[0]} is no picture")
    pictures = [np.ascontiguousarray(cv2.imread(str(file))[..., ::-1]) for file in args.files]
    prepare_detector(DEFAULT_MODEL)
    prepare_models(DEFAULT_MODEL)
    optional("torch").set_num_threads(1)
    rows, found = [], []
    for name, detector in (
        ("Built in", OwlVit(DEFAULT_MODEL, threads=1)),
        ("PyTorch", PretrainedDetector(DEFAULT_MODEL)),
    ):
        seconds, each = [], []
        for picture in pictures:
            began = time.process_time()
            each.append(spot(detector, picture))
            seconds.append(time.process_time() - began)
        found.append(each)
        rows.append([name, statistics.median(seconds), sum(map(len, each))])
    print_table(["Detector", "Median CPU s", "Boxes"], rows)
    pairs = [(it, theirs) for ours, theirs in zip(*found, strict=True) for it in ours]
    same = sum(
        any(it.name == its.name and overlap(it.corners, its.corners) > 0.5 for its in theirs) for it, theirs in pairs
    )
    print(f"PyTorch has {same} of the built-in detector's {len(pairs)} boxes too")
    if args.pictures:
        args.pictures.mkdir(parents=True, exist_ok=True)
        for file, picture, boxes in zip(args.files, pictures, found[0], strict=True):
            cv2.imwrite(str(args.pictures / f"{file.stem}.png"), drawn(picture, boxes))


if __name__ == "__main__":
    main()
