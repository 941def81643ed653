# `ludosim rules parchis` gives the rules in words.
name: parchis
question: How long does Parchís take, and who wins?
games: 1_000_000
seed: 1
players: 4                  # 2, 3 or 4; or a strategy for each: [mixed, random, random, random]

rules:
  preset: parchis
  # The rules that households most often change, each at its usual value:
  entry_rolls: [5]
  six_counts: 7             # once the yard is empty
  must_open_blockade: true  # on a 6
  capture_bonus: 20
  home_bonus: 10
  safe_squares: [7, 12]     # ahead of every start; add 0 to make the starts safe
  three_sixes: allowed      # or forfeit, or send_back
