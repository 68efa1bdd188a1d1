"""Speed measurements. docs/developers/performance.md has the method and the figures."""
