% optimum: 7
% The hint breaks a constraint and a domain. The best is 2 * 2 + 1 + 2.
array[1..3] of var 1..5: x;
constraint x[1] > x[2] /\ x[3] != x[2];
solve :: warm_start(x, [1, 5, -2]) minimize 2 * x[1] + x[2] + x[3];
