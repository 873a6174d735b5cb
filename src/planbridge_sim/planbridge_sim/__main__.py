"""`python -m planbridge_sim` runs the simulator's node."""

import sys

from planbridge_sim.main import main

sys.exit(main())
