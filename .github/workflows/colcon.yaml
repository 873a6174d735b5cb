name: colcon

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build-and-test:
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy, lyrical]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container: ros:${{ matrix.distro }}-ros-base
    defaults:
      run:
        shell: bash
    env:
      DEBIAN_FRONTEND: noninteractive
      PLANBRIDGE_PACKAGES: /opt/planbridge-packages
    steps:
      - uses: actions/checkout@v4
      - name: Install dependencies
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends python3-pip python3-venv
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install --yes --from-paths msgs src --ignore-src --rosdistro "$ROS_DISTRO"
          python3 -m pip install --no-deps --target "$PLANBRIDGE_PACKAGES" -r requirements-robot.txt
      - name: Build
        run: |
          # shellcheck disable=SC1090
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          colcon build
      - name: Test
        run: |
          source install/setup.bash
          ./run exec true  # Some tests start ./run, and its first set-up would outlast their time-outs.
          PYTHONPATH="$PLANBRIDGE_PACKAGES:$PYTHONPATH" colcon test --event-handlers console_cohesion+
          colcon test-result --verbose
