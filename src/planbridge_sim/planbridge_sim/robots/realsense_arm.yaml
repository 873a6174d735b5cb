# The tabletop arm, with depth that is not aligned, and Isaac ROS's boxes in a letterboxed square.
version: 1
urdf: bench_arm.urdf
srdf: bench_arm.srdf
arms:
  - {group: arm, home: aside, tool_frame: grasp_link, finger_joint: finger_joint}
camera:
  width: 320
  height: 240
  field_of_view_deg: 52
  images_per_second: 8
  raw_depth: {frame: table_depth_optical_frame, width: 424, height: 240, field_of_view_deg: 75}
detector: {form: isaac, input_size: [640, 640], resize: letterbox, classes: [person, cup, apple]}
frames: {camera: table_camera_optical_frame}
