"""The files in which the home is written down: the robot's own, and the home file."""

from __future__ import annotations

import contextlib
import hashlib
import re
import threading
from collections.abc import Mapping

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.home_file import HomeFile, PicturedFurniture, Surveyed
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.store.drafts import Content, Draft, key_for, save, written
from planbridge_bridge.store.home_edits import NOUNS, Edit, EditError, Entry
from planbridge_bridge.store.home_sources import HomeSources
from planbridge_bridge.store.state_files import state_folder
from planbridge_scene.furniture import Furniture, Room
from planbridge_scene.yaml_file import FileError

BLANK = """\
# The robot's home. Lengths are in metres, on its map.
# Each survey rewrites `surveyed`. The other sections are yours, and win over it.
version: 1
rooms:
places:
furniture:
forbidden_zones:
"""
OURS = re.compile(r"[0-9a-f]{16}\.jpg")  # nothing else in the folder of pictures is ever deleted
MAX_PICTURE_BYTES = 2_000_000
MAX_DELETED = 500  # of each kind; the oldest are forgotten


class HomeFiles:
    """Reads and edits the home's files.

    Its methods block, may be called from any thread, and raise FileError. Each reads the home file anew.
    """

    def __init__(self, config: Config) -> None:
        unfiled = state_folder() / f"{hashlib.sha256(config.robot.id.encode()).hexdigest()[:16]}.home.yaml"
        self.path = config.home_file or unfiled
        self._folder = self.path.with_suffix(".pictures")
        self._config, self._lock = config, threading.RLock()
        self.latest = HomeSources(FloorPlan.of(config), HomeFile())  # as last read or written

    def read(self) -> FloorPlan:
        """The robot's file, the owner's sections, and the surveyed entries that are neither covered nor deleted."""
        with self._lock:
            self.latest = self._sources(self._config, Draft(self.path, BLANK))
            return self.latest.plan

    def surveyed(self) -> FloorPlan:
        """All of the survey's own entries, by its own names."""
        found = Draft(self.path, BLANK).read(HomeFile).surveyed
        return FloorPlan(found.rooms, {}, {name: piece.without_picture() for name, piece in found.furniture.items()})

    def write_survey(
        self, rooms: Mapping[str, Room], furniture: Mapping[str, Furniture], pictures: Mapping[str, bytes]
    ) -> FloorPlan:
        """`pictures` are JPEGs by piece. A piece without a new one keeps the one that it has."""
        with self._lock:
            home = Draft(self.path, BLANK)
            old = self._sources(self._config, home).home.surveyed
            files = {name: piece.picture for name, piece in old.furniture.items()}
            files |= {name: self._keep(jpeg) for name, jpeg in pictures.items() if name in furniture}
            pieces = {name: _pictured(piece, files.get(name)) for name, piece in furniture.items()}
            home.content[key_for("surveyed", home.content)] = written(Surveyed(rooms=dict(rooms), furniture=pieces))
            home.read(HomeFile)
            save(home)
            plan = self.read()
            self._drop_unused_pictures()
            return plan

    def picture(self, name: str) -> bytes | None:
        """The JPEG in which a piece was seen."""
        if file := self.latest.pictures.get(name):
            with contextlib.suppress(OSError), (self._folder / file).open("rb") as opened:
                return opened.read(MAX_PICTURE_BYTES)
        return None

    def edit(self, edit: Edit, unfiled: Entry | None = None) -> FloorPlan:
        """In the file where the entry stands. `unfiled` is the entry, if only the running bridge knows it.

        Raises EditError too. Returns what `read` would.
        """
        with self._lock:
            robot, home = Draft(self._config.file) if self._config.file else None, Draft(self.path, BLANK)
            before = self._sources(robot.read(Config) if robot else self._config, home)
            old = edit.entries(before.plan).get(edit.name, unfiled)
            if edit.name and old is None:
                raise EditError(f"There is no {NOUNS[edit.section]} called {edit.name} any more.")
            if not edit.delete:
                edit.check(before.plan)
            if edit.name in edit.entries(before.robot):
                self._edit_the_robots_file(robot, edit, old)
            else:
                _edit_the_home_file(home, edit, old, before)
            config = robot.read(Config) if robot else self._config
            _record_deletions(home, edit, old, before)
            home.read(HomeFile)
            save(home, *filter(None, [robot]))
            self._config = config.from_file(self._config.file)
            return self.read()

    def _edit_the_robots_file(self, robot: Draft | None, edit: Edit, old: Entry | None) -> None:
        if edit.section == "zones" or robot is None:
            raise EditError(f"{edit.name} is set in the robot's own file, and can be changed only there.")
        if edit.delete:
            robot.remove([edit.section], edit.name)
        else:
            robot.put([edit.section], edit.final_name, edit.applied_to(old), old, edit.name)

    def _sources(self, config: Config, home: Draft) -> HomeSources:
        sources = HomeSources(FloorPlan.of(config), home.read(HomeFile))
        sources.check(self.path)
        return sources

    def _keep(self, jpeg: bytes) -> str:
        path = self._folder / f"{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"
        try:
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)  # they show the inside of a home
            path.write_bytes(jpeg)
        except OSError as error:
            raise FileError(f"{path}: cannot be written: {error.strerror}") from None
        return path.name

    def _drop_unused_pictures(self) -> None:
        home = self.latest.home
        used = {piece.picture for pieces in (home.furniture, home.surveyed.furniture) for piece in pieces.values()}
        with contextlib.suppress(OSError):
            for path in self._folder.iterdir():
                if OURS.fullmatch(path.name) and path.name not in used:
                    path.unlink()


def _pictured(piece: Furniture, picture: str | None) -> PicturedFurniture:
    return PicturedFurniture.model_validate(
        piece.model_dump(include=set(Furniture.model_fields)) | {"picture": picture}
    )


def _edit_the_home_file(home: Draft, edit: Edit, old: Entry | None, before: HomeSources) -> None:
    key = "forbidden_zones" if edit.section == "zones" else edit.section
    filed = getattr(before.home, key).get(edit.name)
    if not edit.delete:
        new = edit.applied_to(old)
        if isinstance(new, Furniture):
            new = _pictured(new, before.pictures.get(edit.name))
        home.put([key], edit.final_name, new, filed, edit.name if filed else "")
    elif filed:
        home.remove([key], edit.name)


def _record_deletions(home: Draft, edit: Edit, old: Entry | None, before: HomeSources) -> None:
    """What was deleted, and the survey's own entry for what was moved. Not what it only happened to lie over."""
    if edit.is_undo or not isinstance(old, Room | Furniture):
        return
    if edit.delete:
        gone = [old, *before.surveyed_as(edit.name)]
    else:
        gone = before.twins_of(old) if _shape_of(edit.applied_to(old)) != _shape_of(old) else []
    for shape in map(_shape_of, gone):
        section = home.section("deleted")
        key = key_for(edit.section, section)
        section[key] = [*(it for it in section.get(key) or [] if it != shape), shape][-MAX_DELETED:]


def _shape_of(entry: Entry) -> Content:
    return {key: value for key, value in written(entry).items() if key in ("corners", "at", "facing_deg", "size")}
