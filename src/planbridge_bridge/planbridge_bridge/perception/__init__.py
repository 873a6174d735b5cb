"""From sightings and what the hands feel to a scene. Nothing here needs ROS."""
