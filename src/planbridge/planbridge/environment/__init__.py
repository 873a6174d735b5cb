"""Sets up ROS and whatever else is missing, in a cache. It uses the standard library alone."""
