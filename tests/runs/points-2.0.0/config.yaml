# Written by ludosim: the experiment with everything spelled out.
name: points
games: 20
seed: 1
measures: basic
cross_check: []
skill: {player: expert, against: [fast, aggressive, defensive, mixed]}
keep_games: true
seconds_per_roll: 4.0
seconds_per_move: 2.0
strategy: mixed
players: 4
seats: [1, 2, 3, 4]
seating: rotate
handicap: {}
rules:
  preset: ludo-points
  arms: 4
  arm_length: 13
  skipped: 1
  home_stretch: 5
  safe_squares: [0, 8]
  pieces: 4
  pieces_out: 4
  pieces_to_win: all
  first_player: first_seat
  dice: 1
  entry_rolls: [6]
  entry_tries: 1
  extra_roll_on: [capture, home, six]
  three_sixes: forfeit
  six_counts: 6
  must_move: true
  must_open_blockade: false
  must_enter: false
  must_clear_start: false
  must_capture: false
  square_holds: any
  blockades: none
  pairs_safe: true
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
  teams: false
  finished_partner: skips
  places: 1
  rounds: 36
  home_points: 56
  capture_points: 0
variants:
  plain: {}
  british: {preset: ludo-british, arms: 4, arm_length: 13, skipped: 1, home_stretch: 5, safe_squares: [], pieces: 4, pieces_out: 0, pieces_to_win: all, first_player: highest_roll, dice: 1, entry_rolls: [6], entry_tries: 1, extra_roll_on: [six], three_sixes: forfeit, six_counts: 6, must_move: true, must_open_blockade: false, must_enter: false, must_clear_start: false, must_capture: false, square_holds: any, blockades: opponents, pairs_safe: false, entry_evicts: false, capture_bonus: 0, home_bonus: 0, finish: center, overshoot: forbidden, jump_in_stretch: true, max_rolls: 20000, jumps: {}, own_start_safe: false, entry_captures: false, protected_landing: shares, overtaking: anyone, capture_to_finish: false, locked_piece: goes_round, entry_by_sum: false, doubles_play_bottoms: false, three_doubles: allowed, blockades_travel: true, blockades_on: anywhere, pity_rolls: 0, die_weights: [1, 1, 1, 1, 1, 1], stacks_on: [plain, safe, stretch], blockades_in_stretch: true, pair_landing: as_protected, lone_piece: splits, teams: false, finished_partner: skips, places: 1, rounds: 0, home_points: 0, capture_points: 0, players: 4, seats: [1, 2, 3, 4], seating: rotate, handicap: {}}
  short: {rounds: 20}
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
