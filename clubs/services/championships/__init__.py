"""A championship's commands: its terms, its entries, its draws, and the knockout's decisions."""
