# An arm without a base.
version: 1
urdf: bench_arm.urdf
srdf: bench_arm.srdf
arms:
  - {group: arm, tool_frame: grasp_link, finger_joint: finger_joint}
