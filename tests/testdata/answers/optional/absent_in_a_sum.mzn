% solutions: 6
% Absence is one value and adds nothing: a 2 alone in three places, or two 1s in three.
array[1..3] of var opt 1..2: x;
constraint sum(x) = 2;
