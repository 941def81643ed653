# ludosim run configs/short-and-skillful.yaml
name: short-and-skillful
question: What is the shortest game that still rewards skill?
games: 100k
seed: 1
rules:
  preset: ludo-british
  pieces_out: 1

goals:
  skill_elo: at least 80   # 0 is pure luck, and 100 wins 64% of games for two
  minutes: minimize

sweep:                           # the first values are the usual ones, and so the baseline
  pieces_to_win: [4, 3, 2, 1]
  arm_length: [13, 11, 9, 7, 5]
