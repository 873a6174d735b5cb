"""Arms without MoveIt: planned for by the URDF, and moved through their trajectory controllers."""
