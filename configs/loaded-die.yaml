name: loaded-die
question: What would a die with 10% more sixes change?
games: 1M
seed: 1
rules: ludo-indian

variants:
  a fair die: {}
  loaded for everyone: {die_weights: [10, 10, 10, 10, 10, 11]}
  loaded for one player: {handicap: {die_weights: [10, 10, 10, 10, 10, 11]}}
