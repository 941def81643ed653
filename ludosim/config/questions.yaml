# What `init --ask` asks. Each answer has its settings, and is offered only if the earlier ones have those under `when`.
How many squares go round the board?:
  52, as on the usual Ludo board: {arm_length: 13, skipped: 1, home_stretch: 5, finish: center}
  68, as in Parchís and Parcheesi: {arm_length: 17, skipped: 4, home_stretch: 7, finish: center}
  40, as in Mensch ärgere Dich nicht: {arm_length: 10, skipped: 0, home_stretch: 4, finish: home_stretch}
  28, as in Trouble: {arm_length: 7, skipped: 0, home_stretch: 4, finish: home_stretch}
How many dice do you roll?:
  One: {dice: 1}
  Two: {dice: 2}
Who begins?:
  The same seat every time: {first_player: first_seat}
  Whoever rolls highest: {first_player: highest_roll}
Does a piece begin on the board?:
  No, all wait in the yard: {pieces_out: 0}
  Yes, one of each color: {pieces_out: 1}
What brings a piece out of the yard?:
  A 6: {entry_rolls: [6], entry_tries: 1}
  A 6, with three tries while you have no piece to move: {entry_rolls: [6], entry_tries: 3}
  A 1 or a 6: {entry_rolls: [1, 6], entry_tries: 1}
  A 5: {entry_rolls: [5], entry_tries: 1}
  Any roll: {entry_rolls: [1, 2, 3, 4, 5, 6], entry_tries: 1}
What earns another roll?:
  Nothing: {extra_roll_on: [], three_sixes: allowed}
  A 6: {extra_roll_on: [six]}
  A 6, or a capture: {extra_roll_on: [capture, six]}
  A 6, a capture, or bringing a piece home: {extra_roll_on: [capture, home, six]}
  Doubles: {when: {dice: 2}, extra_roll_on: [doubles], three_sixes: allowed}
What happens on the third 6 in a row?:
  Nothing special: {three_sixes: allowed}
  The turn ends: {three_sixes: forfeit}
  The turn ends, and the last piece moved goes back to the yard: {three_sixes: send_back}
May two of your pieces stand on one square?:
  "No": {square_holds: one_per_color, blockades: none, pairs_safe: false}
  Yes, and both can be captured: {square_holds: any, blockades: none, pairs_safe: false}
  Yes, and then they cannot be captured: {square_holds: any, blockades: none, pairs_safe: true}
  Yes, and no opponent may pass them: {square_holds: any, blockades: opponents, pairs_safe: false}
  Yes, and nobody may pass them, not even you: {square_holds: two, blockades: everyone, pairs_safe: false}
On which squares can a piece not be captured?:
  None: {safe_squares: []}
  The start squares: {safe_squares: [0]}
  The start squares, and the stars 8 squares on: {when: {arm_length: 13}, safe_squares: [0, 8]}
  The two marked squares between starts: {when: {arm_length: 17}, safe_squares: [7, 12]}
  The two marked squares between starts, and the starts: {when: {arm_length: 17}, safe_squares: [0, 7, 12]}
Do a capture and coming home earn extra squares?:
  "No": {capture_bonus: 0, home_bonus: 0}
  Yes, 20 for a capture and 10 for coming home: {capture_bonus: 20, home_bonus: 10}
What if a roll is too high to get home?:
  That piece cannot move: {overshoot: forbidden}
  It bounces back by the rest: {overshoot: bounce}
Must you capture once before you may go home?:
  "No": {capture_to_finish: false}
  "Yes": {capture_to_finish: true}
Must you move whenever you can?:
  "Yes": {must_move: true}
  No, you may pass: {must_move: false}
