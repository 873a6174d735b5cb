# The tabletop arm, with detections as an OAK-D publishes them: numbered classes, and boxes in a cropped square.
version: 1
urdf: bench_arm.urdf
srdf: bench_arm.srdf
arms:
  - {group: arm, home: aside, tool_frame: grasp_link, finger_joint: finger_joint}
camera: {width: 640, height: 360, field_of_view_deg: 80, images_per_second: 8}
detector: {form: depthai, input_size: [300, 300], resize: crop, classes: [person, cup, apple]}
frames: {camera: table_camera_optical_frame}
