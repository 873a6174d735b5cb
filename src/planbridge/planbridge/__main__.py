import sys

from planbridge.cli import main

sys.exit(main())
