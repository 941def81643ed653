name: parchis-bonuses
question: What do the bonuses of 20 and 10 do to Parchís?
games: 1M
seed: 1
rules: parchis

variants:
  standard: {}
  no capture bonus: {capture_bonus: 0}
  no home bonus: {home_bonus: 0}
  no bonuses: {capture_bonus: 0, home_bonus: 0}
  double bonuses: {capture_bonus: 40, home_bonus: 20}
