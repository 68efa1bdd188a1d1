"""High Card, which only the tests have: the example in docs/developers/adding-a-game.md."""
