"""From sightings and finger widths to a scene. Nothing here needs ROS."""
