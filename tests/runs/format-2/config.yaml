# Written by ludosim: the experiment with everything spelled out.
name: format-2
question: "Do teams or a short game for points suit us?"
games: 200
seed: 2
measures: all
cross_check: [fast]
keep_games: true
seconds_per_roll: 6.0
seconds_per_move: 2.0
players: [uniform, mixed, careful, mixed]
seats: [1, 2, 3, 4]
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
  overshoot: forbidden
  jump_in_stretch: true
  max_rolls: 20000
  jumps: {3: 8}
  own_start_safe: false
  entry_captures: false
  protected_landing: shares
  overtaking: anyone
  capture_to_finish: true
  locked_piece: goes_round
  entry_by_sum: false
  doubles_play_bottoms: false
  three_doubles: allowed
  blockades_travel: true
  blockades_on: anywhere
  pity_rolls: 3
  die_weights: [1, 1, 1, 1, 1, 2]
  teams: true
  finished_partner: helps
  places: 1
  rounds: 0
  home_points: 0
  capture_points: 0
variants:
  teams: {}
  points: {die_weights: [1, 1, 1, 1, 1, 1], teams: false, finished_partner: skips, rounds: 20, capture_points: 10, handicap: {pieces_out: 1}}
goals:
  minutes_p90: {max: 20.0}
strategies:
  careful:
    sent_back: -5.0
    gain: 0.1
    unlock: 3.0
stock_weights:
  uniform:
    distinct: 1.0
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
    sent_back: -60.0
    setback: -3.0
    jump: 2.0
    unlock: 100.0
    hunt: 40.0
    points: 1.0
  random: {}
  fast:
    progress: 1.0
  aggressive:
    capture: 1.0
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
