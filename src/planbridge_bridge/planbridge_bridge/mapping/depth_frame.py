"""One depth image, and where it was taken."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from planbridge_bridge.perception.view import View
from planbridge_scene.geometry import Array


@dataclass(frozen=True, eq=False)
class DepthFrame:
    """A depth image with the pose and intrinsics that place its pixels on the map."""

    depth: Array  # in metres along the optical axis, NaN where there is none; of the size of the view's lens
    view: View  # on the map, with the floor at height 0

    def points(self, step: int = 1) -> Array:
        """Where every `step`th pixel lies on the map, by row and column."""
        lens, pose, depth = self.view.lens, self.view.pose, self.depth[::step, ::step].astype(np.float32)
        across, down = ((np.arange(0, lens.size[n], step) - lens.centre[n]) / lens.focal[n] for n in (0, 1))
        axes = pose.rotation.T.astype(np.float32)
        rays = across.astype(np.float32)[None, :, None] * axes[0] + down.astype(np.float32)[:, None, None] * axes[1]
        return np.asarray((rays + axes[2]) * depth[..., None] + pose.position.astype(np.float32))
