"""The fast game: one SIMD kernel that plays any rules, compiled once and cached as machine code."""
