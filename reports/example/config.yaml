# Written by ludosim: the experiment with everything spelled out.
format: 4
name: parchis-bonuses
question: What do the bonuses of 20 and 10 do to Parchís?
games: 1000000
seed: 1
measures: all
cross_check: [random, mixed, expert]
skill: {player: expert, against: [mixed, tuned]}
keep_games: false
seconds_per_roll: 4.0
seconds_per_move: 2.0
strategy: mixed
players: 4
seats: [1, 2, 3, 4]
seating: rotate
handicap: {}
rules:
  preset: parchis
  arms: 4
  arm_length: 17
  skipped: 4
  home_stretch: 7
  safe_squares: [7, 12]
  pieces: 4
  pieces_out: 0
  pieces_to_win: all
  first_player: highest_roll
  dice: 1
  entry_rolls: [5]
  entry_tries: 1
  extra_roll_on: [six]
  three_sixes: allowed
  six_counts: 7
  must_move: true
  must_open_blockade: true
  must_enter: false
  must_clear_start: false
  must_capture: false
  square_holds: two
  blockades: everyone
  pairs_safe: false
  entry_evicts: false
  capture_bonus: 20
  home_bonus: 10
  finish: center
  overshoot: forbidden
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
  stacks_on: [plain, safe, stretch]
  blockades_in_stretch: true
  pair_landing: as_protected
  lone_piece: splits
  captured_to: yard
  captor_goes_home: false
  doubles_open_blockade: false
  extra_roll_needs_move: false
  entry_advances: false
  teams: false
  finished_partner: skips
  places: 1
  rounds: 0
  home_points: 0
  capture_points: 0
variants:
  standard: {}
  no capture bonus: {capture_bonus: 0}
  no home bonus: {home_bonus: 0}
  no bonuses: {capture_bonus: 0, home_bonus: 0}
  double bonuses: {capture_bonus: 40, home_bonus: 20}
stock_weights:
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
  tuned@3e261625de3e3e14:
    capture: 100.0
    victim_progress: 0.55
    progress: 0.14
    enter: 95.09
    home: 18.38
    reach_stretch: -8.09
    in_stretch: -8.68
    reach_safe: 7.85
    leave_safe: -14.46
    make_blockade: -1.47
    break_blockade: -11.03
    threats_left: 3.68
    threats_entered: -4.41
    danger_left: 0.6
    danger_entered: -0.78
    chase: 5.88
    leave_chase: -5.88
  tuned@0f0168df745e81d1:
    capture: 100.0
    victim_progress: 0.5
    progress: -0.02
    enter: 90.02
    home: 41.9
    reach_stretch: 3.65
    in_stretch: -16.79
    reach_safe: 20.71
    leave_safe: -13.63
    make_blockade: -2.92
    break_blockade: -10.95
    threats_left: 3.65
    threats_entered: -8.76
    danger_left: 0.62
    danger_entered: -0.55
    chase: 6.57
    leave_chase: -5.11
  tuned@eb4f933ff44bd855:
    capture: 100.0
    enter: 83.33
    home: 50.0
    reach_stretch: 50.0
    in_stretch: -50.0
    reach_safe: 16.67
    leave_safe: -26.67
    progress: 0.33
    danger_left: 1.67
    danger_entered: -1.67
  tuned@7e1ff722f517061a:
    capture: 100.0
    enter: 83.33
    home: 50.0
    reach_stretch: 50.0
    in_stretch: -50.0
    reach_safe: 16.67
    leave_safe: -46.67
    progress: 0.33
    danger_left: 1.67
    danger_entered: -1.67
  tuned@1088dfc960a52f40:
    capture: 100.0
    victim_progress: 1.19
    progress: -0.11
    enter: 87.01
    home: 4.41
    in_stretch: -19.85
    reach_safe: 16.67
    leave_safe: -19.61
    make_blockade: -6.62
    break_blockade: -12.5
    threats_left: 2.94
    threats_entered: -20.59
    danger_left: 0.97
    danger_entered: -0.41
    chase: 5.88
    leave_chase: -6.62
  tuned@9c2abb349716bd07:
    capture: 100.0
    victim_progress: 1.64
    progress: -0.02
    enter: 90.02
    home: 7.3
    reach_stretch: -4.38
    in_stretch: -26.28
    reach_safe: 25.09
    leave_safe: -29.47
    make_blockade: -9.49
    break_blockade: -15.33
    threats_left: 8.03
    threats_entered: -13.14
    danger_left: 0.87
    danger_entered: -0.68
    chase: 7.3
    leave_chase: -5.84
  tuned@9077cd88dc078214:
    capture: 67.42
    victim_progress: 1.26
    progress: 0.78
    enter: 100.0
    reach_stretch: -37.08
    in_stretch: -67.42
    reach_safe: 16.3
    leave_safe: -38.21
    make_blockade: -10.11
    break_blockade: -35.4
    threats_left: -6.74
    danger_left: 2.0
    danger_entered: -1.79
  tuned@964a5479d7f33f09:
    capture: 91.84
    victim_progress: 0.48
    progress: 0.33
    enter: 100.0
    home: 9.18
    reach_stretch: -30.61
    in_stretch: -68.07
    reach_safe: 13.27
    leave_safe: -40.83
    make_blockade: -18.37
    break_blockade: -39.8
    threats_left: -6.12
    threats_entered: -6.12
    danger_left: 2.77
    danger_entered: -2.01
    chase: 6.12
    leave_chase: -10.72
  tuned@50c118ead10dcb66:
    capture: 96.65
    victim_progress: 1.86
    progress: 0.22
    enter: 100.0
    home: 64.43
    reach_stretch: 6.04
    in_stretch: -24.16
    reach_safe: 20.81
    leave_safe: -26.85
    make_blockade: -8.05
    break_blockade: -14.09
    threats_entered: -2.01
    danger_left: 0.82
    danger_entered: -0.91
    chase: 8.05
    leave_chase: -8.05
  tuned@21e00fd171bbf268:
    capture: 100.0
    victim_progress: 0.66
    progress: 0.03
    enter: 98.52
    home: 68.14
    reach_stretch: 8.85
    in_stretch: -15.04
    reach_safe: 12.1
    leave_safe: -12.98
    make_blockade: -2.65
    break_blockade: -11.5
    threats_left: 4.42
    threats_entered: -5.31
    danger_left: 0.83
    danger_entered: -0.83
    chase: 8.85
    leave_chase: -7.08
