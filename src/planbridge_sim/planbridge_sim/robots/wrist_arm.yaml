# The bench arm, resting to one side, with its only camera on the wrist.
version: 1
urdf: bench_arm.urdf
srdf: bench_arm.srdf
arms:
  - {group: arm, home: aside, tool_frame: grasp_link, finger_joint: finger_joint}
camera: {field_of_view_deg: 70}
frames: {camera: wrist_camera_optical_frame}
