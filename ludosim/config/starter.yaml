# A ludosim experiment. Play it with: ludosim run {file}
# Check it without playing:          ludosim run {file} --check

question: What do two dice, or another roll on a six, do to Ludo?
games: 1M            # for each variant; or in its place, precision: 0.1%
seed: 1              # the same seed plays the same games
players: 4           # or a strategy for each: [mixed, random, random, random]
strategy: mixed      # sensible play for everyone; `ludosim strategies` lists them
seconds_per_roll: 4  # with the next, the pace that gives the minutes
seconds_per_move: 2

rules:
  preset: ludo       # `ludosim rules` lists the presets
  # Change any setting here. `ludosim rules --settings` lists them.
  # entry_rolls: [1, 6]

variants:            # changes to the above; the first is the baseline
  standard: {}
  two-dice: {dice: 2}
  again-on-a-six: {extra_roll_on: [six]}

# goals:             # the report then names the variants that meet them
#   minutes_p90: at most 45
#   captures: at least 4

# sweep:             # every combination of these, for every variant
#   pieces: [2, 3, 4]

# strategies:        # your own, as weights on the features of a move
#   greedy: {capture: 10, progress: 0.1}
