"""Reading an organiser's lists of people and of past scores. Nothing here uses the database."""
