"""The strong bot: it remembers the pile, weighs it, and times its wilds and its going out."""
