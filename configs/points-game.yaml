name: points-game
question: Does the first or the last mover win the points game?
games: 1M
seed: 1
rules: ludo-points
