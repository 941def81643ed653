"""What a program plays move by move: one readable game, or a batch of them on the kernel."""
