#!/bin/bash
set -e
# shellcheck disable=SC1091
source /opt/planbridge/setup.bash
exec "$@"
