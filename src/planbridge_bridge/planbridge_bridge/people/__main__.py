"""Runs the people node as `python -m planbridge_bridge.people`."""

import sys

from planbridge_bridge.people.node import main

sys.exit(main())
