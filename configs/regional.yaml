name: regional
question: Which regional games differ most from plain Ludo?
games: 200k
seed: 1
strategy: mixed
seconds_per_roll: 4
seconds_per_move: 2   # or the games with two dice would seem shorter than they are

variants:
  - ludo
  - ludo-british
  - ludo-indian
  - ludo-german
  - ludo-danish
  - ludo-28
  - parchis
  - parchis-traditional
  - parcheesi
