# Both games have a roll-off, so a difference between the seats comes from the board alone.
name: two-players
question: Is a game for two fair to both seats, opposite and side by side?
games: 1M
seed: 1
players: 2

goals:
  win_by_seat: 49.5% to 50.5%

variants:
  ludo opposite: {preset: ludo-british, seats: [1, 3]}
  ludo side by side: {preset: ludo-british, seats: [1, 2]}
  parchis opposite: {preset: parchis, seats: [1, 3]}
  parchis side by side: {preset: parchis, seats: [1, 2]}
