package auth

// AddressWrongPasswordLimit lets a test exhaust the limit without hashing a password for each token.
var AddressWrongPasswordLimit = addressWrongPasswordLimit
