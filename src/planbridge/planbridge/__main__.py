"""`python -m planbridge` is the `planbridge` command."""

import sys

from planbridge.cli import main

sys.exit(main())
