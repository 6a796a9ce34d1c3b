import sys

from bamboozle_tools.cli import main

sys.exit(main())
