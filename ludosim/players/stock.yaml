# A move's score is the sum of its features times these weights. `ludosim strategies` lists the features.
random:
  about: Picks any legal move.
  weights: {}
fast:
  about: Moves the piece that is farthest along.
  weights: {progress: 1}
aggressive:
  about: Captures when it can, and otherwise picks any move.
  weights: {capture: 1}
defensive:
  about: Flees danger, and seeks safe squares, blockades and the stretch.
  weights:
    reach_stretch: 30
    reach_safe: 15
    leave_safe: -10
    make_blockade: 10
    break_blockade: -10
    danger_left: 1
    danger_entered: -1
    sent_back: -30
    setback: -3
mixed:
  about: A sensible person, who enters, captures, flees danger and brings pieces home.
  weights:
    capture: 60
    enter: 50
    home: 30
    reach_stretch: 30
    in_stretch: -30
    reach_safe: 10
    leave_safe: -10
    progress: 0.2
    danger_left: 1
    danger_entered: -1
    sent_back: -60
    setback: -3
    jump: 2
    unlock: 100
    hunt: 40
    points: 1
expert:
  about: The strongest. A network that learns the very rules and seats in play, by self-play in some seconds.
uniform:
  about: Picks any distinct move, so that four pieces in the yard count once.
  weights: {distinct: 1}
tuned:
  about: The best weights for the very rules and seats in play, found by self-play in some seconds.

# The levels.
easy: {base: expert, mistakes: 0.7}
medium: {base: expert, mistakes: 0.35}
hard: {base: expert, mistakes: 0.1}
