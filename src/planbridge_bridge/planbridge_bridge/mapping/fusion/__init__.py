"""Depth frames fused over views, and the furniture in them. `mapping.furniture_map` is the way in."""
