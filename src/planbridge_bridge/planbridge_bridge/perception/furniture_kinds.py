"""Which of a detector's labels name a piece of furniture, and no thing."""

from __future__ import annotations

from functools import lru_cache

from planbridge_scene.taxonomy import is_a

FIXED = ("furniture.n.01", "countertop.n.01", "counter.n.01", "white_goods.n.01", "bin.n.01")
LOOSE = ("chair.n.01", "stool.n.01", "lamp.n.02")  # they come and go, or stand on furniture


@lru_cache(maxsize=1024)
def is_fixture(category: str) -> bool:
    """Whether a category is furniture that stays in its place."""
    return any(is_a(category, kind) for kind in FIXED) and not any(is_a(category, kind) for kind in LOOSE)
