name: child-and-parent
question: How many pieces out make a child who moves at random the equal of a sensible parent?
games: 200k
seed: 1
measures: basic
players: [random, mixed]   # a handicap is for the first listed
rules: ludo-indian

goals:
  win_by_player.1: 45% to 55%

# Pieces out do little for a child who leaves them in danger. To see what does more, add to the sweep:
#   handicap.pieces_to_win: [4, 3, 2, 1]
sweep:
  handicap.pieces_out: [0, 1, 2, 3, 4]
