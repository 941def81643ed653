# How much does moving first help, and does it depend on the number of players?
name: first-player
precision: 0.05%   # the edge is small, so it takes about four million games
seed: 1
measures: basic

variants:
  ludo: {preset: ludo}
  parchis: {preset: parchis}

sweep:
  players: [2, 3, 4]
