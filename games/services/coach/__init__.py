"""Having the coach review a round: asking, the due work, and the process that does it."""
