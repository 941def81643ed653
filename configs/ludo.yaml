# `ludosim rules ludo` gives the rules in words. A 6 earns no extra roll here; for that, see ludo-british.
name: ludo
question: How long does Ludo take, and who wins?
games: 1_000_000
seed: 1
players: 4               # 2, 3 or 4; or a strategy for each: [mixed, random, random, random]

rules:
  preset: ludo
  # The four options that its players know, each at its usual value:
  dice: 1                # 2 plays two dice, one at a time and in either order
  entry_rolls: [6]       # [1, 6] enters on a 1 too
  extra_roll_on: []      # [first_doubles] gives a second turn for doubles, with two dice
  finish: center         # Fill Center; home_stretch is Fill Home Stretch
