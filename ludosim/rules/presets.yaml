# Each preset lists the settings that are not neutral. docs/rules.md defines them.
ludo:
  about: Ludo on the 52-square board, with no extra roll on a 6
  settings: {}

parchis:
  about: Parchís, with blockades and bonuses of 20 and 10
  settings: &parchis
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
    first_player: highest_roll
    extra_roll_on: [six]
    three_sixes: forfeit
    must_move: true
    square_holds: any
    blockades: opponents

ludo-indian:
  about: Ludo with safe stars and pairs, and another roll on a 6, capture or home
  settings: &indian
    safe_squares: [0, 8]
    extra_roll_on: [six, capture, home]
    three_sixes: forfeit
    must_move: true
    square_holds: any
    pairs_safe: true

ludo-german:
  about: The 40-square game, with duties to enter and to clear the start
  settings:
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
    arm_length: 7
    skipped: 0
    home_stretch: 4
    first_player: highest_roll
    extra_roll_on: [six]
    must_move: true
    finish: home_stretch

ludo-danish:
  about: Ludo with stars that jump and globes that protect, much as in LUDOpy
  settings:
    first_player: highest_roll
    extra_roll_on: [six]
    must_move: true
    entry_tries: 3
    square_holds: any
    safe_squares: [8]
    own_start_safe: true
    pairs_safe: true
    protected_landing: sent_back
    entry_captures: true
    overshoot: bounce
    jumps: {5: 12, 12: 18, 18: 25, 25: 31, 31: 38, 38: 44, 44: 51, 51: 57}

parcheesi:
  about: American Parcheesi, with two dice, and doubles that play their bottoms
  settings:
    <<: *parchis
    safe_squares: [0, 7, 12]
    dice: 2
    entry_by_sum: true
    must_enter: true
    extra_roll_on: [doubles]
    doubles_play_bottoms: true
    three_doubles: send_back
    six_counts: 6
    must_open_blockade: false
    blockades_travel: false
    protected_landing: forbidden
    entry_captures: true

ludo-quick:
  about: The apps' quick mode, won with a capture and one piece home
  settings:
    <<: *indian
    pieces_out: 2
    pieces_to_win: 1
    capture_to_finish: true

ludo-points:
  about: The apps' game for points, over 36 rounds
  settings:
    <<: *indian
    pieces_out: 4
    rounds: 36
    home_points: 56
    captured_to: start
