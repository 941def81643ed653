# Strategies of your own. Try them here, or rank them with: ludosim tournament configs/strategies.yaml
name: strategies
question: How often do my own strategies win?
games: 200k
seed: 1
rules: ludo
measures: basic

strategies:                 # `ludosim strategies` lists the features
  greedy: {capture: 10, progress: 0.1}
  careful:                  # ends its turn rather than step into danger
    enter: 40
    capture: 60
    danger_left: 1
    danger_entered: -1
    pass: -20

variants:
  careful: {players: [careful, random, random, random]}
  careful with no End Turn: {players: [careful, random, random, random], must_move: true}
  greedy: {players: [greedy, random, random, random]}
  all sorts: {players: [careful, greedy, mixed, expert]}
