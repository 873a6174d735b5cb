"""The ROS client of a running bridge: it gives instructions, typed or spoken, and follows them."""
