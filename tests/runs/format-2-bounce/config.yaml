# Written by ludosim: the experiment with everything spelled out.
name: "ludo-28:overshoot=bounce"
games: 20
seed: 0
measures: basic
cross_check: []
keep_games: true
seconds_per_roll: 6.0
players: [tuned, random]
seats: [1, 3]
seating: rotate
handicap: {}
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
  overshoot: bounce
  jump_in_stretch: true
  max_rolls: 20000
  jumps: {}
  own_start_safe: false
  entry_captures: false
  protected_landing: shares
  overtaking: anyone
  capture_to_finish: false
  locked_piece: goes_round
  entry_by_sum: false
  doubles_play_bottoms: false
  three_doubles: allowed
  blockades_travel: true
  blockades_on: anywhere
  pity_rolls: 0
  die_weights: [1, 1, 1, 1, 1, 1]
  teams: false
  finished_partner: skips
  places: 1
  rounds: 0
  home_points: 0
  capture_points: 0
variants:
  "ludo-28:overshoot=bounce": {}
stock_weights:
  "tuned@54823814ebacce80":
    capture: 78.49
    victim_progress: 3.21
    progress: 0.49
    enter: 100.0
    reach_stretch: 5.47
    in_stretch: 1.55
    threats_left: -9.91
    threats_entered: -20.06
    danger_left: 2.36
    danger_entered: -2.72
    chase: 40.26
    leave_chase: -12.93
  random: {}
