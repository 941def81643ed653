# Written by ludosim: the experiment with everything spelled out.
name: format-3
question: Is a short game with a bounce skillful?
games: 200
seed: 3
measures: all
cross_check: []
skill: {player: expert, against: [mixed]}
keep_games: true
seconds_per_roll: 4.0
seconds_per_move: 2.0
players: [easy, tuned]
seats: [1, 3]
seating: rotate
handicap: {}
rules:
  preset: ludo-28
  arms: 4
  arm_length: 7
  skipped: 0
  home_stretch: 4
  safe_squares: [0]
  pieces: 2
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
  square_holds: any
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
  stacks_on: [safe]
  blockades_in_stretch: true
  pair_landing: as_protected
  lone_piece: splits
  teams: false
  finished_partner: skips
  places: 1
  rounds: 0
  home_points: 0
  capture_points: 0
variants:
  one die: {}
  two dice: {dice: 2, lone_piece: sums, goals: {rolls: {max: 60.0}}, baseline: one die}
strategies:
  easy:
    base: expert
    mistakes: 0.3
stock_weights:
  tuned@0ff0e7db99ab37d8:
    capture: 100.0
    victim_progress: -0.07
    progress: -0.18
    enter: 59.5
    reach_stretch: 2.1
    in_stretch: -15.96
    reach_safe: 9.46
    leave_safe: -11.87
    threats_left: 19.4
    threats_entered: -21.32
    danger_left: 0.64
    danger_entered: -1.24
    chase: 18.9
    leave_chase: 1.21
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
  tuned@6dd46c5dbcf6ef9f:
    capture: 100.0
    victim_progress: 0.55
    progress: 0.62
    enter: 89.74
    reach_stretch: 1.7
    in_stretch: -20.22
    reach_safe: 15.03
    leave_safe: -5.83
    larger_die: 30.31
    threats_left: 7.25
    threats_entered: -4.13
    danger_left: 1.06
    danger_entered: -1.0
    chase: 48.03
    leave_chase: -9.92
