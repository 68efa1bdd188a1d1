#!/usr/bin/env python3
"""Django's command line for a checkout."""

import sys

from config.command import manage

if __name__ == "__main__":
    manage(sys.argv)
