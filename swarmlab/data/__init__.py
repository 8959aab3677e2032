"""Tables: reading them, the samples, and preparing and splitting them."""
