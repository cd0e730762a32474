% solutions: 6
% Letters outside the alphabet, the failing state and a trap are all refused.
include "regular.mzn";
array[1..5] of var -1..3: word;
constraint regular(word, 4, 2, [| 2, 1 | 4, 3 | 1, 0 | 4, 4 |], 1, {1, 3});
