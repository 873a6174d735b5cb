import sys

from planbridge_bridge.main import main

sys.exit(main())
