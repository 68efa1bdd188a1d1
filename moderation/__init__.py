"""Reports, what moderators do about them, and the admin."""
