"""The daily deal: the same cards for everyone, each at a solo table of their own."""
