"""Commands. Each refuses with `core.errors.Refused`, and then changes nothing."""
