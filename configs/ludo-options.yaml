name: ludo-options
question: Which of Ludo's four options change the game most?
games: 300k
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
