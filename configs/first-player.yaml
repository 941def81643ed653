name: first-player
question: At which table sizes does moving first help by more than 1% of a fair share?
precision: 0.05%   # the edge is small, so it takes about four million games
seed: 1
measures: basic
strategy: random   # the question is about luck alone

goals:
  first_player_edge: -1% to 1%

variants:
  ludo: {preset: ludo}
  parchis: {preset: parchis}

sweep:
  players: [2, 3, 4]
