# For ros_gz_bridge: the butler's camera and lidar, under the names that sim.yaml and nav2.yaml expect.
# Gazebo renders a sensor only while it has a subscriber, so each topic is bridged only while ROS has one.

- gz_topic_name: /camera/image
  ros_topic_name: camera/color/image_raw
  gz_type_name: gz.msgs.Image
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true

- gz_topic_name: /camera/depth_image
  ros_topic_name: camera/depth/image_raw
  gz_type_name: gz.msgs.Image
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true

- gz_topic_name: /camera/camera_info
  ros_topic_name: camera/color/camera_info
  gz_type_name: gz.msgs.CameraInfo
  ros_type_name: sensor_msgs/msg/CameraInfo
  direction: GZ_TO_ROS
  lazy: true

- gz_topic_name: /scan
  ros_topic_name: scan
  gz_type_name: gz.msgs.LaserScan
  ros_type_name: sensor_msgs/msg/LaserScan
  direction: GZ_TO_ROS
  lazy: true
