import sys

from planbridge_bridge.people.node import main

sys.exit(main())
