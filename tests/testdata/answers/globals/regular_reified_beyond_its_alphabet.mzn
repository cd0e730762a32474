% solutions: 16
% The truth value follows from the word, also where a letter is no symbol.
include "globals.mzn";
array[0..1] of var 0..3: word;
var bool: accepted;
constraint accepted <-> regular(word, 2, 2, [| 1, 2 | 2, 0 |], 1, {2});
