# Each preset lists what differs from `ludo`. docs/rules.md defines the settings.
ludo:
  about: Ludo on the 52-square board, with no extra roll on a 6
  settings: &ludo
    arms: 4
    arm_length: 13
    skipped: 1
    home_stretch: 5
    safe_squares: []
    pieces: 4
    pieces_out: 0
    pieces_to_win: all
    first_player: first_seat
    dice: 1
    entry_rolls: [6]
    entry_tries: 1
    extra_roll_on: []
    three_sixes: allowed
    six_counts: 6
    must_move: false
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
    finish: center
    overshoot: forbidden
    jump_in_stretch: true
    max_rolls: 20000

parchis:
  about: Parchís, with blockades and bonuses of 20 and 10
  settings: &parchis
    <<: *ludo
    arm_length: 17
    skipped: 4
    home_stretch: 7
    safe_squares: [7, 12]
    first_player: highest_roll
    entry_rolls: [5]
    extra_roll_on: [six]
    six_counts: 7
    must_move: true
    must_open_blockade: true
    square_holds: two
    blockades: everyone
    capture_bonus: 20
    home_bonus: 10

parchis-traditional:
  about: Parchís with safe starts, a duty to enter and the three-sixes penalty
  settings:
    <<: *parchis
    safe_squares: [0, 7, 12]
    three_sixes: send_back
    must_enter: true
    entry_evicts: true

ludo-british:
  about: Ludo with a roll-off, another roll on a 6, and blocks
  settings:
    <<: *ludo
    first_player: highest_roll
    extra_roll_on: [six]
    three_sixes: forfeit
    must_move: true
    square_holds: any
    blockades: opponents

ludo-indian:
  about: Ludo with safe stars and pairs, and another roll on a 6, capture or home
  settings:
    <<: *ludo
    safe_squares: [0, 8]
    extra_roll_on: [six, capture, home]
    three_sixes: forfeit
    must_move: true
    square_holds: any
    pairs_safe: true

ludo-german:
  about: The 40-square game, with duties to enter and to clear the start
  settings:
    <<: *ludo
    arm_length: 10
    skipped: 0
    home_stretch: 4
    pieces_out: 1
    first_player: highest_roll
    extra_roll_on: [six]
    must_move: true
    must_enter: true
    must_clear_start: true
    finish: home_stretch

ludo-28:
  about: A quick game on 28 squares, won by filling the stretch
  settings:
    <<: *ludo
    arm_length: 7
    skipped: 0
    home_stretch: 4
    first_player: highest_roll
    extra_roll_on: [six]
    must_move: true
    finish: home_stretch
