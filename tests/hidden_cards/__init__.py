"""Nobody learns a card that they should not: change the hidden cards, and see nothing change."""
