% solutions: 15
% The upper bounds sum past 64 bits. Four naturals with a sum of at most 2 come in C(6, 4) ways.
array[1..4] of var 0..3000000000000000000: x;
constraint int_lin_le([1, 1, 1, 1], x, 2);
