# ludosim design configs/fair-for-a-child.yaml
name: fair-for-a-child
question: Which handicap makes a child who moves at random the equal of a sensible parent?
seed: 1
rules: ludo-indian
players: [random, mixed]   # a handicap is for the first listed

goals:
  win_by_player.1: 48% to 52%

search:
  handicap.pieces_out: 0..4
  handicap.pieces_to_win: 1..3
  handicap.entry_rolls: [[1, 6], [1, 5, 6], [1, 2, 3, 4, 5, 6]]
  handicap.pity_rolls: [1, 2, 4]
  handicap.die_weights: [[2, 2, 2, 2, 2, 3], [1, 1, 1, 1, 1, 2], [2, 2, 2, 2, 2, 5], [1, 1, 1, 1, 1, 3]]
