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
    capture: 75.0
    victim_progress: 1.65
    progress: 0.26
    enter: 100.0
    home: 46.88
    reach_stretch: -18.75
    in_stretch: -26.95
    threats_left: 2.34
    threats_entered: -12.89
    danger_left: 1.04
    danger_entered: -0.64
    chase: 4.69
    leave_chase: -9.38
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
    reach_stretch: -19.44
    in_stretch: -22.22
    make_blockade: -16.67
    threats_entered: -11.11
    danger_left: 1.48
    danger_entered: -1.48
  tuned@6471d35adb112cb1:
    capture: 75.0
    progress: 1.08
    enter: 100.0
    home: 56.25
    reach_stretch: -18.75
    in_stretch: -46.88
    make_blockade: -11.72
    threats_left: 2.34
    threats_entered: -3.52
    danger_left: 0.62
    danger_entered: -1.25
    leave_chase: -9.38
  tuned@cafa866777faa888:
    capture: 56.25
    victim_progress: -1.65
    progress: 0.26
    enter: 100.0
    home: 75.0
    reach_stretch: -11.72
    in_stretch: -28.13
    make_blockade: -18.75
    danger_left: 1.04
    danger_entered: -1.25
    chase: -1.17
    leave_chase: -9.38
