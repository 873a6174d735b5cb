import sys

from planbridge_sim.main import main

sys.exit(main())
