"""The expert's play between two players after the flop: networks that learn from the solver."""
