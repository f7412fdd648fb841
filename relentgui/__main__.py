import sys

from relentgui.cli.main import main

sys.exit(main())
