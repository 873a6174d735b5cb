"""Reading the robot's topics: time, TF, joints and cameras."""
