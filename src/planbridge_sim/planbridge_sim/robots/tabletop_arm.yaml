# The bench arm, resting to one side of a camera that looks down at the table.
version: 1
urdf: bench_arm.urdf
srdf: bench_arm.srdf
arms:
  - {group: arm, home: aside, tool_frame: grasp_link, finger_joint: finger_joint}
camera: {width: 320, height: 240, field_of_view_deg: 52, images_per_second: 6}
frames: {camera: table_camera_optical_frame}
