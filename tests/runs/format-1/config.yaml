# Written by ludosim: the experiment with everything spelled out.
name: "format 1"
games: 200
seed: 3
measures: all
keep_games: true
seconds_per_roll: 6.0
players: [greedy, expert]
seats: [1, 3]
seating: rotate
rules:
  preset: ludo-28
  arms: 4
  arm_length: 7
  skipped: 0
  home_stretch: 4
  safe_squares: []
  pieces: 4
  pieces_out: 0
  pieces_to_win: all
  first_player: highest_roll
  dice: 1
  entry_rolls: [6]
  entry_tries: 1
  extra_roll_on: [six]
  three_sixes: allowed
  six_counts: 6
  must_move: true
  must_open_blockade: false
  must_enter: false
  must_clear_start: false
  must_capture: false
  square_holds: one_per_color
  blockades: none
  pairs_safe: false
  entry_evicts: false
  capture_bonus: 0
  home_bonus: 0
  finish: home_stretch
  overshoot: forbidden
  jump_in_stretch: true
  max_rolls: 20000
variants:
  "dice=1": {}
  "dice=2": {dice: 2}
strategies:
  greedy:
    capture: 10.0
    progress: 0.1
stock_weights:
  "expert@ludo-28":
    capture: 24.35
    victim_progress: 5.1
    progress: 1.11
    enter: 100.0
    reach_stretch: 4.93
    in_stretch: 13.45
    threats_left: 0.38
    threats_entered: -18.17
    danger_left: 1.5
    danger_entered: -1.38
    chase: 7.98
    leave_chase: -7.31
  mixed:
    capture: 60.0
    enter: 50.0
    home: 30.0
    reach_stretch: 30.0
    in_stretch: -30.0
    reach_safe: 10.0
    leave_safe: -10.0
    progress: 0.2
    danger_left: 1.0
    danger_entered: -1.0
  random: {}
