# The butler with a narrow camera on a pan-tilt head.
version: 1
urdf: lookout.urdf
srdf: butler.srdf
base: {radius: 0.27}
arms:
  - {group: arm, tool_frame: grasp_link, finger_joint: finger_joint}
head: {pan_joint: head_pan_joint, tilt_joint: head_tilt_joint}
camera: {field_of_view_deg: 60}
