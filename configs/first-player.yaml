name: first-player
question: How much does moving first help, and at which tables least?
precision: 0.05%   # the edge is small, so it takes about four million games
seed: 1
measures: basic

goals:
  first_player_edge: minimize

variants:
  ludo: {preset: ludo}
  parchis: {preset: parchis}

sweep:
  players: [2, 3, 4]
