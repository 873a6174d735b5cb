"""A ROS 2 bag, read as a robot's sensors are. `bring_up.bag_survey` is the way in."""
