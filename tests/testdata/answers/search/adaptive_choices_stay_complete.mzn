% solutions: 84
% Random and adaptive choices over some of the variables lose no solution.
array[1..4] of var 0..3: x;
constraint x[1] + x[3] != 2 * x[2];
constraint x[4] > x[2];
solve :: seq_search([
  int_search([x[3]], impact, outdomain_random),
  int_search([x[1], x[4]], dom_w_deg, indomain_split_random),
]) satisfy;
