"""The owner's corrections of the home. Each is written to its file, and holds in the running bridge at once."""

from __future__ import annotations

import threading
from dataclasses import replace

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.safety import SafetyConfig
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.store.home_edits import MODELS, Edit, EditError, Entry, Section
from planbridge_scene.furniture import Furniture
from planbridge_scene.scene import category_in_name
from planbridge_scene.yaml_file import FileError

_one_at_a_time = threading.Lock()


def correct(senses: Senses, safety: SafetyConfig, edit: Edit) -> None:
    """It blocks, and raises EditError. The live plan may differ from the files, by what the sensors have shown."""
    with _one_at_a_time:
        files, live = senses.home_files, senses.floor_plan
        old = edit.entries(live).get(edit.name)
        if not edit.delete:
            edit.check(live)
        new = None if edit.delete or (edit.name and old is None) else edit.applied_to(old)
        _check_that_it_stays_forbidden(safety, edit, old, new)
        before = files.latest.plan
        try:
            after = files.edit(edit, unfiled=None if edit.name in edit.entries(before) else old)
        except FileError as error:
            raise EditError(f"Nothing was changed. {error}") from None
        is_renamed = edit.section != "zones" and edit.name not in ("", edit.final_name)
        plan = senses.floor_plan
        sections = {section: _followed(section, plan, before, after) for section in MODELS}
        entries = sections[edit.section]
        if edit.delete or is_renamed:
            entries.pop(edit.name, None)
        if new and old != edit.entries(before).get(edit.name):
            entries[edit.final_name] = new
        senses.set_floor_plan(replace(plan, **sections), {edit.name: edit.final_name} if is_renamed else {})  # type: ignore[arg-type]


def _followed(section: Section, live: FloorPlan, before: FloorPlan, after: FloorPlan) -> dict[str, Entry]:
    """The live entries, with what has changed in the files. Their order is the files', as the first room wins."""
    now, old, new = (getattr(plan, section) for plan in (live, before, after))
    filed = {name: now.get(name) if old.get(name) == entry else entry for name, entry in new.items()}
    return {name: entry for name, entry in filed.items() if entry} | {
        name: entry for name, entry in now.items() if name not in old and name not in new
    }


def _check_that_it_stays_forbidden(safety: SafetyConfig, edit: Edit, old: Entry | None, new: Entry | None) -> None:
    def rule_for(name: str, piece: Furniture) -> str | None:
        return safety.rule_against(name, piece.category or category_in_name(name) or name)

    if isinstance(old, Furniture) and isinstance(new, Furniture):
        rule = rule_for(edit.name, old)
        if rule and not rule_for(edit.final_name, new):
            raise EditError(f"'{rule}' in safety.forbidden_things would no longer protect it. Change that first.")
