% solutions: 4
% The words with an even number of 2s cost nothing.
include "cost_regular.mzn";
array[1..3] of var 1..2: word;
var 0..9: cost;
constraint cost_regular(word, 2, 2, [| 1, 2 | 2, 1 |], 1, {1}, [| 0, 0 | 0, 0 |], cost);
