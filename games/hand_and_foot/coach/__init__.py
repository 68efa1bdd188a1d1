"""The coach for Hand and Foot."""

from games.coach.judge import Judge
from games.hand_and_foot.coach import judge

JUDGE: Judge = judge.judge
