# The rover, with Nav2's docking and a detector of skeletons.
version: 1
urdf: rover.urdf
base: {radius: 0.22, docking: nav2}
topics: {skeletons: yolo/detections_3d}
