# What does each of Ludo's four options do, and what do they do together?
name: ludo-options
games: 1M
seed: 1
rules: ludo

variants:
  standard: {}
  two dice: {dice: 2}
  enter on a 1 too: {entry_rolls: [1, 6]}
  two dice and doubles: {dice: 2, extra_roll_on: [first_doubles]}  # doubles need two dice
  fill home stretch: {finish: home_stretch}
  all four:
    dice: 2
    entry_rolls: [1, 6]
    extra_roll_on: [first_doubles]
    finish: home_stretch
