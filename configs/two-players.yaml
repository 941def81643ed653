# Two players: does it matter whether they sit opposite or side by side?
# Both games have a roll-off, so a difference between the seats comes from the board alone.
name: two-players
games: 1M
seed: 1
players: 2
strategy: mixed

variants:
  ludo opposite: {preset: ludo-british, seats: [1, 3]}
  ludo side by side: {preset: ludo-british, seats: [1, 2]}
  parchis opposite: {preset: parchis, seats: [1, 3]}
  parchis side by side: {preset: parchis, seats: [1, 2]}
