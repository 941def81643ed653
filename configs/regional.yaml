# The regional rules side by side, between sensible players.
name: regional
games: 500k
seed: 1
strategy: mixed

variants:
  - ludo
  - ludo-british
  - ludo-indian
  - ludo-german
  - ludo-28
  - parchis
  - parchis-traditional
