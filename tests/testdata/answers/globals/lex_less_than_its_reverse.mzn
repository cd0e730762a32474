% solutions: 36
% Of 81 words, 9 are palindromes and half of the rest come before their reverse.
include "lex_less.mzn";
array[1..4] of var 1..3: x;
constraint lex_less(x, reverse(x));
