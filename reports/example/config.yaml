# Written by ludosim: the experiment with everything spelled out.
name: parchis-bonuses
question: "What do the bonuses of 20 and 10 do to Parchís?"
games: 1000000
seed: 1
measures: all
cross_check: [random, fast, mixed]
keep_games: false
seconds_per_roll: 6.0
players: [mixed, mixed, mixed, mixed]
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
  teams: false
  finished_partner: skips
  places: 1
  rounds: 0
  home_points: 0
  capture_points: 0
variants:
  standard: {}
  "no capture bonus": {capture_bonus: 0}
  "no home bonus": {home_bonus: 0}
  "no bonuses": {capture_bonus: 0, home_bonus: 0}
  "double bonuses": {capture_bonus: 40, home_bonus: 20}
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
  fast:
    progress: 1.0
  aggressive:
    capture: 1.0
  "expert@parchis":
    capture: 100.0
    victim_progress: 1.36
    progress: -0.28
    enter: 91.17
    home: 46.06
    reach_stretch: 35.05
    in_stretch: -0.28
    reach_safe: 24.41
    leave_safe: -34.29
    make_blockade: -3.19
    break_blockade: 8.54
    threats_left: 8.39
    threats_entered: -20.65
    danger_left: 0.49
    danger_entered: -0.57
    chase: 16.28
    leave_chase: -11.78
