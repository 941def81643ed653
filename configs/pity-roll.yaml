name: pity-roll
question: What does a pity roll do to the worst wait to enter?
games: 200k
seed: 1
rules: ludo-indian

goals:
  first_entry_turns_p99: at most 5   # the wait of the unluckiest in a hundred

variants:
  no pity: {}
  pity after 8: {pity_rolls: 8}
  pity after 4: {pity_rolls: 4}
  pity after 2: {pity_rolls: 2}
