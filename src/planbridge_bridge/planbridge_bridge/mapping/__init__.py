"""The home as depth shows it: surfaces, what stands on them, furniture and rooms. Nothing here knows of ROS."""
