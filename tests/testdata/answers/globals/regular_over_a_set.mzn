% solutions: 5
% The alphabet starts at 0, and so does the word.
include "globals.mzn";
array[0..2] of var 0..3: word;
constraint regular(word, 2, 0..2, array2d(1..2, 0..2, [1, 2, 0, 2, 1, 1]), 1, {2});
