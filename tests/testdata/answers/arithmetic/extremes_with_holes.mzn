% solutions: 59
% The results of max, min and abs keep to their holes, while search removes values from the top.
array[1..3] of var {-6, -1, 2, 3, 8}: x;
var {-1, 3, 4, 8}: most;
var {-6, 0, 2}: least;
constraint most = max(x) /\ least = min(x);
constraint abs(x[1]) != 1;
solve :: int_search([most] ++ x, input_order, outdomain_max) satisfy;
