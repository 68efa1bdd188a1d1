"""The weights of the features in `prospects`. `benchmarks.coach.fit` prints these."""

STAGES = (1, 7, 16)  # Turns left for each player. A row has a weight for each.
WEIGHTS: dict[str, tuple[int, ...]] = {
    "clean book of 3": (9, 42, 68),
    "clean book of 4": (11, 54, 92),
    "clean book of 5": (19, 77, 96),
    "clean book of 6": (36, 114, 89),
    "mixed book of 3": (15, 52, 70),
    "mixed book of 4": (21, 74, 91),
    "mixed book of 5": (34, 83, 78),
    "mixed book of 6": (32, 120, 100),
    "open book of wilds": (-3, 122, 121),
    "closed book": (45, 58, 284),
    "wild in hand": (139, 155, 188),
    "single in hand": (7, 39, 37),
    "pair in hand": (13, 152, 162),
    "card ready to lay": (99, 123, 95),
    "three in hand": (-41, -22, -11),
    "cost of threes in hand": (48, 57, 89),
    "foot not picked up": (24, 525, 356),
    "wild in the foot": (38, 78, 112),
    "cost of the foot": (39, 40, 56),
    "melt not made": (-503, -386, 243),
    "red book still needed": (-106, -142, 555),
    "black book still needed": (-26, 38, 281),
}
