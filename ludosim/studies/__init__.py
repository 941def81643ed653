"""Things made of many runs: effects, tournaments, tuning, playouts and the benchmark."""
