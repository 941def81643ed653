# ludosim design configs/quick-mode.yaml
name: quick-mode
question: What is the least that must change for a quick mode that is still fair and lively?
seed: 1
rules: ludo-indian
seconds_per_roll: 2        # an app's pace
seconds_per_move: 2

goals:
  minutes_p90: at most 12
  first_player_edge: -6% to 6%
  captures: at least 4

search:
  pieces: [2, 3, 4]
  pieces_out: 0..4
  pieces_to_win: 1..3
  arm_length: 9..13
  home_stretch: 3..5
  entry_rolls: [[1, 6], [1, 2, 3, 4, 5, 6]]
  dice: [1, 2]
  capture_bonus: [0, 10, 20]
  home_bonus: [0, 10, 20]
  overshoot: [bounce]
  pity_rolls: [0, 4]
