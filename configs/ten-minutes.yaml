# ludosim design configs/ten-minutes.yaml
name: ten-minutes
question: Which fair ten-minute mode for four has the most skill?
seed: 1
rules: ludo-indian
players: 4
seconds_per_roll: 2   # an app's pace
seconds_per_move: 1.5

goals:
  minutes: at most 10
  first_player_edge: -10% to 10%
  skill_elo: maximize   # each promising mode learns its own players, so this takes a few minutes
