"""`python -m config` is `kitchen-table`, for a computer that cannot find the command."""

from config.command import main

main()
