ludo: {capture: 60, enter: 50, danger_left: 1, danger_entered: -1}
parchis: {capture: 60, enter: 50, danger_left: 1, danger_entered: -1}
parchis-traditional: {capture: 60, enter: 50, danger_left: 1, danger_entered: -1}
ludo-british: {capture: 60, enter: 50, danger_left: 1, danger_entered: -1}
ludo-indian: {capture: 60, enter: 50, danger_left: 1, danger_entered: -1}
ludo-german: {capture: 60, enter: 50, danger_left: 1, danger_entered: -1}
ludo-28: {capture: 60, enter: 50, danger_left: 1, danger_entered: -1}
