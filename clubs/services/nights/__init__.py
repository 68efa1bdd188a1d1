"""Game nights. Each command locks the club, and is idempotent."""
