# The default robot. Every topic, frame and server that is not named here has its usual ROS name.
version: 1
urdf: butler.urdf
srdf: butler.srdf
base: {radius: 0.27}
arms:
  - {group: arm, tool_frame: grasp_link, finger_joint: finger_joint}
