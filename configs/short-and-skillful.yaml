# What is the shortest game that still rewards skill?
# Look for a cell that is dark in the map of rolls and light in the map of skill's edge.
name: short-and-skillful
games: 100k
seed: 1
rules:
  preset: ludo-british
  pieces_out: 1

sweep:
  pieces_to_win: [1, 2, 3, 4]
  arm_length: [5, 7, 9, 11, 13]
