"""The settings of the cameras, the detectors and the head."""

from __future__ import annotations

import re
from dataclasses import dataclass
from os.path import dirname

from planbridge_bridge.bring_up.commented_yaml import Section, guess
from planbridge_bridge.bring_up.draft.hand import likeliest
from planbridge_bridge.bring_up.draft.limbs import Limb
from planbridge_bridge.bring_up.draft.survey import DETECTIONS, INFO, GraphSnapshot
from planbridge_bridge.bring_up.server_checks import CONTROLLER
from planbridge_bridge.bring_up.topic_checks import IMAGES

DEPTH_ENCODINGS, DEPTH_WORDS = ("16UC1", "32FC1"), re.compile("depth|range", re.IGNORECASE)
STREAM = re.compile(r"(^|/)(colou?r|rgb|preview)(?=/|$)")
OTHER_STREAMS = re.compile(r"(^|/)(infra\d*|ir|disparity|passthrough)(/|$)")
YOLO_STAGES = ("detections", "tracking", "detections_3d")
DEPTHAI_INPUT = (300, 300)


@dataclass(frozen=True)
class CameraDraft:
    """A camera's drafted settings, and its TF frame."""

    frame: str
    settings: Section


def cameras_of(survey: GraphSnapshot, arms: dict[str, Limb], heads: list[Limb]) -> dict[str, CameraDraft]:
    """By name. That of a camera on the head or a wrist says so."""
    cameras: dict[str, CameraDraft] = {}
    images, infos = survey.names(*IMAGES), survey.names(INFO)
    for info in infos:
        beside = [it for it in images if _info_of(survey, it) == info]
        pictures = [it for it in beside if not _is_depth(survey, it)]
        if (beside and not pictures) or OTHER_STREAMS.search(info) or (not beside and DEPTH_WORDS.search(info)):
            continue
        if info not in survey.samples:
            survey.left_out.append(f"the camera of {info}: no message came")
            continue
        frame = survey.samples[info].frame
        settings: Section = {**({"image": pictures[0]} if pictures else {}), "info": info}
        name = re.sub(r"\W+", "_", STREAM.sub("", dirname(info)).strip("/")) or "camera"
        if arm := next((arm for arm, limb in arms.items() if _is_on(survey, frame, limb)), None):
            name, settings["arm"] = "wrist", arm
        elif any(_is_on(survey, frame, head) for head in heads):
            name = "head"
        if not arm and "optical" not in frame and survey.model.above(frame) and _has_z_up(survey, frame):
            settings["axes"] = guess("body", f"{frame} has z up")
        cameras[f"{name}_{len(cameras) + 1}" if name in cameras else name] = CameraDraft(frame, settings)
    return cameras


def note_unused_images(survey: GraphSnapshot, cameras: dict[str, CameraDraft]) -> None:
    """Aligned depth needs no CameraInfo of its own."""
    depths = [camera.settings.get("depth") for camera in cameras.values()]
    for image in survey.names(*IMAGES):
        if image in survey.samples and image not in depths and not _info_of(survey, image):
            survey.left_out.append(f"{image}: no CameraInfo is published beside it")


def detectors_of(survey: GraphSnapshot, cameras: dict[str, CameraDraft]) -> list[Section]:
    """It gives a camera its `depth` if a detector needs that."""
    detectors, topics = [], survey.names(*DETECTIONS)
    for topic in topics:
        kind, sample = survey.offers[topic].type.split("/")[-1], survey.samples.get(topic)
        name = _camera_at(survey, cameras, sample.frame) if sample else None
        if kind == "DetectionArray" and _is_passed_on(topic, topics):
            continue
        if kind == "Detection2DArray" or (kind == "DetectionArray" and not topic.endswith("_3d")):
            if not name or not (depth := _depth(survey, cameras[name])):
                why = "no message came" if not sample else f"no camera with depth has its frame '{sample.frame}'"
                survey.left_out.append(f"the detector {topic}: {why}, and boxes in 2D need one")
                continue
            cameras[name].settings.update(depth)
        seen = {"camera": name, **_network_input(survey, topic)} if name else {}
        detectors.append({"topic": topic, "type": kind, **seen})
    for topic, offer in sorted(survey.offers.items()):
        if topic not in topics and re.search(r"/msg/.*(Detect|BoundingBox|Aruco)", offer.type):
            how = "list its tags in `perception.tags`" if "Tag" in offer.type else "give its `type` and `fields`"
            survey.left_out.append(
                f"the detector {topic}: it sends {offer.type}; {how}, as docs/how-to/detectors.md shows"
            )
    return detectors


def sight_of(survey: GraphSnapshot, cameras: dict[str, CameraDraft]) -> Section:
    """For the survey and the built-in detector: the first camera that has depth, and is given it. A wrist's is last."""
    for name, camera in sorted(cameras.items(), key=lambda it: ("arm" in it[1].settings, it[0] != "head")):
        if "image" in camera.settings and (depth := _depth(survey, camera)):
            camera.settings.update(depth)
            return {"camera": name}
    return {}


def head_of(
    survey: GraphSnapshot, heads: list[Limb], cameras: dict[str, CameraDraft], detectors: list[Section]
) -> Section:
    """Draft the `head` section from the first pan-tilt unit with a controller and a camera. Empty if there is none."""
    head: Section = {}
    for limb in heads:
        (pan, tilt), actions = limb.names, survey.names(CONTROLLER)
        told = [it for it in actions if {pan, tilt} <= set(survey.controllers[it])]
        untold = [
            it for it in actions if not survey.controllers[it] and (len(actions) == 1 or re.search("head|neck|pan", it))
        ]
        on_it = [name for name, camera in cameras.items() if _is_on(survey, camera.frame, limb)]
        seeing = [it["camera"] for it in detectors if it.get("camera") in on_it]
        if head or not (told or untold) or not on_it:
            why = "no camera with a CameraInfo is on it" if told or untold else "no trajectory action moves both joints"
            survey.left_out.append(f"the head of '{pan}' and '{tilt}': {'a robot has one head' if head else why}")
            continue
        action = told[0] if told else guess(likeliest(untold, "head"), "it does not tell whether it moves these joints")
        head = {"action": action, "pan_joint": pan, "tilt_joint": tilt, "camera": (seeing or on_it)[0]}
    return head


def _is_passed_on(topic: str, topics: list[str]) -> bool:
    """yolo_ros sends the same detections through up to three topics, of which the last knows most."""
    folder, slash, last = topic.rpartition("/")
    later = YOLO_STAGES[YOLO_STAGES.index(last) + 1 :] if last in YOLO_STAGES else ()
    return any(f"{folder}{slash}{stage}" in topics for stage in later)


def _network_input(survey: GraphSnapshot, topic: str) -> Section:
    """depthai-ros gives its boxes in the network's pixels. That is its preview's size, or its default network's."""
    device, is_depthai, _ = f"/{topic}".rpartition("/nn/")
    shown = [it for it in survey.samples if f"/{it}".startswith(f"{device}/") and re.search("passthrough|preview", it)]
    size = next((survey.samples[it].size for it in shown), None) or DEPTHAI_INPUT
    return {"input_size": list(size), "resize": "crop"} if is_depthai else {}


def _is_on(survey: GraphSnapshot, frame: str, limb: Limb) -> bool:
    return limb.joints[-1].child in survey.ancestry(frame)


def _has_z_up(survey: GraphSnapshot, frame: str) -> bool:
    return bool(survey.model.pose_of(frame).rotation[2, 2] > 0.7)


def _is_depth(survey: GraphSnapshot, topic: str) -> bool:
    encoding = survey.samples[topic].encoding if topic in survey.samples else ""
    return encoding in DEPTH_ENCODINGS if encoding else bool(DEPTH_WORDS.search(topic))


def _info_of(survey: GraphSnapshot, image: str) -> str | None:
    """The one in the innermost folder that holds the image."""
    infos = [it for it in survey.names(INFO) if image.startswith(f"{dirname(it)}/") or not dirname(it)]
    return max(infos, key=lambda it: len(dirname(it)), default=None)


def _camera_at(survey: GraphSnapshot, cameras: dict[str, CameraDraft], frame: str) -> str | None:
    """The one with this frame, or else the one whose housing has it, as that of its depth."""
    same = [name for name, camera in cameras.items() if camera.frame == frame]
    near = [name for name, camera in cameras.items() if _share_a_housing(survey, camera.frame, frame)]
    return next(iter(same or near), None)


def _share_a_housing(survey: GraphSnapshot, one: str, other: str) -> bool:
    """Drivers begin the names of all of a device's frames alike."""
    shared = next((frame for frame in survey.ancestry(one) if frame in survey.ancestry(other)), "")
    return len({frame.partition("_")[0] for frame in (one, other, shared)}) == 1


def _depth(survey: GraphSnapshot, camera: CameraDraft) -> Section:
    """Best is one in the image's own frame and size. Any other of the same device has to be registered."""
    info = camera.settings["info"]
    depths = [it for it in survey.names(*IMAGES) if it in survey.samples and _is_depth(survey, it)]
    if aligned := [it for it in depths if survey.samples[it].frame == camera.frame]:
        best = max(aligned, key=lambda it: survey.samples[it].size == survey.samples[info].size)
    else:
        device = info.partition("/")[0]
        ours = [it for it in depths if _share_a_housing(survey, survey.samples[it].frame, camera.frame)]
        if not (best := next(iter(ours or [it for it in depths if it.partition("/")[0] == device]), "")):
            return {}
    own = _info_of(survey, best)
    return {"depth": best} | ({"depth_info": own} if own not in (None, info, f"{dirname(best)}/camera_info") else {})
