"""What every game is built from: the contract, records, random streams and the compiler. Internal."""
