"""How computer players choose: the features of a move, their weights, and the stock strategies."""
