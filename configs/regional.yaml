name: regional
question: Which regional games differ most from plain Ludo?
games: 200k
seed: 1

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
