"""What is to be played: checked variants, their side tables and their goals."""
