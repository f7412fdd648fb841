import sys

from relentgui.cli import main

sys.exit(main())
