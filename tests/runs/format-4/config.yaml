# Written by ludosim: the experiment with everything spelled out.
format: 4
name: format-4
question: Does a restart on the start square cost skill?
games: 120
seed: 4
measures: all
cross_check: []
skill: {player: 'expert:practice=1k', against: [mixed, 'tuned:practice=1k']}
keep_games: true
seconds_per_roll: 4.0
seconds_per_move: 2.0
players: ['expert:practice=1k:lookahead=1', 'tuned:practice=1k', 'mixed:mistakes=20%']
seats: [1, 2, 3]
seating: rotate
handicap: {}
rules:
  preset: ludo-british
  arms: 4
  arm_length: 6
  skipped: 1
  home_stretch: 5
  safe_squares: []
  pieces: 2
  pieces_out: 0
  pieces_to_win: all
  first_player: highest_roll
  dice: 1
  entry_rolls: [6]
  entry_tries: 1
  extra_roll_on: [six]
  three_sixes: forfeit
  six_counts: 6
  must_move: true
  must_open_blockade: false
  must_enter: false
  must_clear_start: false
  must_capture: false
  square_holds: any
  blockades: opponents
  pairs_safe: false
  entry_evicts: false
  capture_bonus: 0
  home_bonus: 0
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
  yard: {}
  start: {captured_to: start, entry_advances: true}
stock_weights:
  tuned@43ee772ed46ca803:
    capture: 100.0
    progress: 0.26
    enter: 82.53
    home: 38.1
    reach_stretch: -14.29
    in_stretch: -19.05
    threats_entered: -9.52
    danger_left: 1.67
    danger_entered: -1.26
    chase: 11.9
    leave_chase: -19.05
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
  tuned@b6bf5d62a70eaad0:
    capture: 100.0
    progress: 0.3
    enter: 96.29
    home: 88.89
    reach_stretch: 44.44
    in_stretch: -33.33
    make_blockade: -11.11
    threats_entered: -11.11
    danger_left: 1.48
    danger_entered: -1.48
    chase: 11.11
    leave_chase: -5.56
  tuned@6471d35adb112cb1:
    capture: 65.63
    victim_progress: 3.26
    progress: -0.16
    enter: 100.0
    home: 75.0
    reach_stretch: 3.52
    in_stretch: -42.19
    make_blockade: -22.27
    threats_left: -10.55
    threats_entered: 5.86
    danger_left: 1.45
    danger_entered: -1.25
    chase: 5.86
    leave_chase: -7.03
  tuned@cafa866777faa888:
    capture: 77.15
    progress: 0.99
    enter: 100.0
    home: 68.58
    reach_stretch: -16.07
    in_stretch: -42.86
    make_blockade: -19.29
    threats_left: -4.29
    danger_left: 0.64
    danger_entered: -1.14
    chase: 6.43
