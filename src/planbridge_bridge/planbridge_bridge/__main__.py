"""Runs the bridge as `python -m planbridge_bridge`."""

import sys

from planbridge_bridge.main import main

sys.exit(main())
