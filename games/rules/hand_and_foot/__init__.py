"""Hand and Foot: lay books of seven, get through the hand and the foot, and go out."""
