# The bridge. From the repository's root: docker build -f docker/robot.Dockerfile -t planbridge-robot .
# Use the distribution that the robot's other nodes run.
ARG ROS_DISTRO=jazzy
FROM ros:${ROS_DISTRO}-ros-base
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
# The base image has Fast DDS alone, so the robot's middleware is installed.
ARG RMW_IMPLEMENTATION=rmw_fastrtps_cpp
ENV PLANBRIDGE_PACKAGES=/opt/planbridge-packages RMW_IMPLEMENTATION=${RMW_IMPLEMENTATION}

WORKDIR /usr/src/planbridge
COPY . .
# ROS's archive keeps only the latest build of each package, so apt versions cannot be pinned.
# hadolint ignore=DL3008,SC1090,SC1091
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-pip "ros-$ROS_DISTRO-${RMW_IMPLEMENTATION//_/-}" \
    && rosdep update --rosdistro "$ROS_DISTRO" \
    && DEBIAN_FRONTEND=noninteractive rosdep install --yes --from-paths msgs src --ignore-src \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m pip install --no-cache-dir --no-deps --target "$PLANBRIDGE_PACKAGES" -r requirements-robot.txt \
    && . "/opt/ros/$ROS_DISTRO/setup.bash" \
    && colcon build --merge-install --install-base /opt/planbridge \
    && rm -rf build log \
    && useradd --create-home --uid 10001 planbridge

USER 10001
WORKDIR /home/planbridge
# On SIGTERM, ros2 launch exits without waiting for its nodes, and the bridge must first stop the robot.
STOPSIGNAL SIGINT
ENTRYPOINT ["/usr/src/planbridge/docker/entrypoint.sh"]
CMD ["ros2", "launch", "planbridge", "robot.launch.py", "config:=/etc/planbridge/robot.yaml"]
