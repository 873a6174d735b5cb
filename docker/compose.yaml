# A planner and a bridge on the robot's own computer:
#   PLANBRIDGE_TOKEN=... ROBOT_CONFIG=/path/to/my_robot.yaml docker compose -f docker/compose.yaml up
name: planbridge

x-service: &service
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The bridge stops the robot, and the planner lets its sessions end, before they exit.
  stop_grace_period: 30s

services:
  planner:
    <<: *service
    build:
      context: ..
      dockerfile: docker/planner.Dockerfile
    environment:
      PLANBRIDGE_TOKEN: ${PLANBRIDGE_TOKEN:?choose a secret for the bridge and the planner to share}
    ports: ["127.0.0.1:8765:8765"]
    volumes: ["planner-data:/data"]

  robot:
    <<: *service
    build:
      context: ..
      dockerfile: docker/robot.Dockerfile
      args:
        ROS_DISTRO: ${ROS_DISTRO:-jazzy}
        RMW_IMPLEMENTATION: ${RMW_IMPLEMENTATION:-rmw_fastrtps_cpp}
    depends_on:
      planner:
        condition: service_healthy
    network_mode: host
    environment:
      PLANBRIDGE_TOKEN: ${PLANBRIDGE_TOKEN}
      ROS_DOMAIN_ID: ${ROS_DOMAIN_ID:-0}
      RMW_IMPLEMENTATION: ${RMW_IMPLEMENTATION:-rmw_fastrtps_cpp}
      # Each of these is passed on if your shell has it.
      ROS_DISCOVERY_SERVER:
      ROS_AUTOMATIC_DISCOVERY_RANGE:
      ROS_LOCALHOST_ONLY:
      ROS_STATIC_PEERS:
      CYCLONEDDS_URI:
      ZENOH_CONFIG_OVERRIDE:
      ZENOH_SESSION_CONFIG_URI:
      # Fast DDS would pick shared memory, which does not reach from this user and container to the host's nodes.
      FASTDDS_BUILTIN_TRANSPORTS: UDPv4
    volumes:
      - type: bind
        source: ${ROBOT_CONFIG:?name the robot's YAML file by its full path}
        target: /etc/planbridge/robot.yaml
        read_only: true
      # What the bridge must remember across a restart.
      - robot-home:/home/planbridge

volumes:
  planner-data:
  robot-home:
